#include "core/base/option_names.h"
#include "core/live/table_import.h"

namespace credence {

std::vector<ImportField> ruleFields(const TypedRules& typed, const Table& table) {
    const MenuChoice guessed{.value = "", .label = "Guessed"};
    const bool isWorkbook = !table.allSheets.empty();
    std::vector<ImportField> fields{
        {.name = "header",
         .help = "The line that holds the names; 0 if none does.",
         .placeholder = table.columns.empty() ? guessed.label : std::to_string(table.headerLine)},
        {.name = "lines",
         .help = "The lines to read, as in 5:40 or 5:. None of them is then taken for a total or a note.",
         .placeholder = "All"},
        {.name = "separator",
         .choices = {guessed,
                     {",", "Comma"},
                     {";", "Semicolon"},
                     {"tab", "Tab"},
                     {"space", "Spaces"},
                     {"|", "Bar"},
                     {"none", "None"}},
         .isShown = !isWorkbook},
        {.name = "decimal", .choices = {guessed, {".", "Point"}, {",", "Comma"}}},
        {.name = "missing",
         .help = "The codes for a missing value, as in -999,NA. A lone comma means that only empty cells are missing.",
         .placeholder = "NA, ?, …"},
        {.name = "encoding",
         .help = "The file's encoding, as in windows-1252 or shift_jis.",
         .placeholder = "UTF-8",
         .isShown = !isWorkbook},
        {.name = "case", .choices = {guessed, {"keep", "Keep: a ≠ A"}, {"fold", "Fold: a = A"}}},
        {.name = "text",
         .help = "The columns to read as categories, separated by commas.",
         .placeholder = guessed.label},
        {.name = "sheet",
         .choices = concatenated(
             {guessed}, transformed(table.allSheets, [](const std::string& name) { return MenuChoice{name, name}; })),
         .value = table.sheet,
         .isShown = table.allSheets.size() > 1},
    };
    for (ImportField& field : fields) {
        field.label = optionLabel(field.name);
        field.isMenu = !field.choices.empty();
        if (!typed.contains(field.name)) {
            continue;
        }
        // On the command line, an empty list of codes is a rule too.
        field.value = field.name == "missing" && typed.at(field.name).empty() ? "," : typed.at(field.name);
        if (!field.choices.empty() && std::ranges::count(field.choices, field.value, &MenuChoice::value) == 0) {
            field.choices.push_back({.value = field.value, .label = field.value});
        }
    }
    return fields;
}

}  // namespace credence
