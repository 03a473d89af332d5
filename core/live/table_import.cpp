#include "core/live/table_import.h"

#include "core/base/option_names.h"

namespace credence {
namespace {

constexpr std::array inputMenus{"input", "input_2"};
constexpr auto targetMenu = "target";
constexpr auto errorsMenu = "errors";

std::vector<MenuChoice> columnsThat(const Table& table, const std::function<bool(const TableColumn&)>& suit) {
    std::vector<MenuChoice> choices;
    for (const TableColumn& column : table.columns) {
        if (suit(column)) {
            choices.push_back({.value = column.name, .label = column.name});
        }
    }
    return choices;
}

bool hasChoice(const ImportField& menu, const std::string& value) {
    return menu.isShown && std::ranges::count(menu.choices, value, &MenuChoice::value) > 0;
}

}  // namespace

TableReading::TableReading(const TableSource& source, TypedRules typedRules) : rules(std::move(typedRules)) {
    try {
        table = source(ReadingRules::parse(rules));
    } catch (const InputError& error) {
        fault = error.what();
    }
}

TableImport::TableImport(const Lab& open, bool mayChangeLab, TableReading reading)
    : open_(&open), lab_(&open), mayChangeLab_(mayChangeLab), reading_(std::move(reading)) {
    view_.title = "Open a table";
    chooseLab();
    update();
}

void TableImport::reread(TableReading reading) {
    reading_ = std::move(reading);
    toggled_.clear();
    chooseLab();
    update();
}

void TableImport::chooseLab() {
    if (reading_.fault.empty() && mayChangeLab_) {
        lab_ = open_->data && canFill(table(), *open_->data) ? open_ : &defaultLab(plainestSchema(table()));
    }
}

void TableImport::choose(const std::string& menu, const std::string& column) {
    chosen_[menu] = column;
    update();
}

void TableImport::toggleInput(std::size_t column) {
    if (column < view_.columns.size() && view_.columns[column].canBeToggled) {
        if (toggled_.erase(column) == 0) {
            toggled_.insert(column);
        }
        update();
    }
}

void TableImport::useOfferedInputs() {
    if (view_.offer.empty()) {
        return;
    }
    for (const std::string& name : loaded_.offeredInputs) {
        if (name != loaded_.data.inputs.front().name) {
            toggled_.insert(columnNamed(table(), name));
        }
    }
    if (!shape().moreInputs) {
        lab_ = &defaultLab(schema::curve);
    }
    update();
}

std::vector<ImportField> TableImport::columnMenus() const {
    const DataSchema wanted = shape();
    const auto defaults = canFill(table(), wanted) ? chosenColumns(table(), {}, wanted) : std::vector<std::size_t>{};
    const auto nameAt = [&](std::optional<std::size_t> column) { return column ? table().columns[*column].name : ""; };

    std::vector<ImportField> menus;
    menus.reserve(inputMenus.size());
    for (std::size_t i = 0; i < inputMenus.size(); ++i) {
        menus.push_back(
            {.name = inputMenus.at(i),
             .label = wanted.inputs == 1U ? optionLabel("x") : fmt::format("Input {}", i + 1),
             .choices = columnsThat(table(), [&](const TableColumn& column) { return canBeInput(column, wanted); }),
             .value = i + 1 < defaults.size() ? nameAt(defaults[i]) : "",
             .isShown = i < wanted.inputs.value_or(0)});
    }
    menus.push_back(
        {.name = targetMenu,
         .label = optionLabel("y"),
         .choices = columnsThat(table(), [&](const TableColumn& column) { return canBeTarget(column, wanted); }),
         .value = defaults.empty() ? "" : nameAt(defaults.back())});
    const auto isNumber = [](const TableColumn& column) { return column.type == ColumnType::Number; };
    menus.push_back({.name = errorsMenu,
                     .label = optionLabel("errors"),
                     .choices = concatenated({{.value = "", .label = "None"}}, columnsThat(table(), isNumber)),
                     .value = defaults.empty() ? "" : nameAt(errorsColumn(table(), {}, defaults)),
                     .isShown = wanted.measured && numericColumnCount(table()) > 2});

    for (ImportField& menu : menus) {
        menu.isMenu = true;
        if (chosen_.contains(menu.name) && hasChoice(menu, chosen_.at(menu.name))) {
            menu.value = chosen_.at(menu.name);
        }
    }
    return menus;
}

ColumnChoice TableImport::choiceInMenus() const {
    const auto menu = [&](const char* name) -> const ImportField& {
        return findNamed(view_.columnMenus, name, "menu");
    };
    ColumnChoice choice{.target = menu(targetMenu).value};
    if (menu(errorsMenu).isShown) {
        choice.errors = menu(errorsMenu).value;
    }
    // Until the user picks an input, the default stands, with its notices of what it leaves out.
    const auto wasPicked = [&](const char* name) {
        return chosen_.contains(name) && hasChoice(menu(name), chosen_.at(name));
    };
    if (std::ranges::any_of(inputMenus, wasPicked)) {
        for (const char* name : inputMenus) {
            if (menu(name).isShown) {
                choice.inputs.push_back(menu(name).value);
            }
        }
    }
    return choice;
}

void TableImport::applyToggles(ColumnChoice& choice) const {
    if (toggled_.empty()) {
        return;
    }
    const std::vector<std::size_t> usual = chosenColumns(table(), choice, lab_->schema());
    choice.inputs.clear();
    for (std::size_t index = 0; index < table().columns.size(); ++index) {
        const bool isUsual = std::ranges::count(usual, index) > 0;
        if (index != usual.back() && isUsual != toggled_.contains(index)) {
            choice.inputs.push_back(table().columns[index].name);
        }
    }
    refuseIf(choice.inputs.empty(), "At least one input must stay.");
}

void TableImport::showUsedColumns(const std::vector<std::size_t>& used) {
    for (const std::size_t index : used) {
        view_.columns[index].isUsed = true;
    }
    view_.columns[used.back()].canBeToggled = false;
    for (std::size_t i = 0; toggled_.empty() && i < inputMenus.size() && i + 1 < used.size(); ++i) {
        view_.columnMenus[i].value = table().columns[used[i]].name;
    }
}

void TableImport::load() {
    refuseIf(!reading_.fault.empty(), reading_.fault);
    // If the table has too few columns for any choice, that is the fault to report.
    chosenColumns(table(), {}, lab_->schema());
    ColumnChoice choice = choiceInMenus();
    applyToggles(choice);
    showUsedColumns(chosenColumns(table(), choice, lab_->schema()));
    loaded_ = selectData(table(), choice, lab_->schema());

    const std::string verdict =
        fmt::format("{}, {}. {}", counted(loaded_.data.size(), "row"), table().form(), joined(loaded_.warnings, " "));
    view_.verdict = trimmed(verdict);
    view_.canBeUsed = true;
    if (!loaded_.offeredInputs.empty() && (shape().moreInputs || mayChangeLab_)) {
        view_.offer =
            fmt::format("Use all {} inputs{}", loaded_.offeredInputs.size(), shape().moreInputs ? "" : " in a GP");
    }
}

void TableImport::update() {
    const std::size_t candidates = shape().settings ? table().columns.size() : numericColumnCount(table());
    const bool takesAnyInputs = !shape().inputs || (shape().moreInputs && candidates > 2);
    view_ = {.title = reading_.fault.empty() ? "Open " + table().name : view_.title,
             .rules = ruleFields(reading_.rules, table()),
             .columnMenus = columnMenus(),
             .columns = transformed(table().columns, [&](const TableColumn& column) {
                 return ImportColumn{.name = column.name,
                                     .type = typeName(column.type),
                                     .cells = column.preview,
                                     .canBeToggled = takesAnyInputs};
             })};
    try {
        load();
    } catch (const Error& error) {
        view_.verdict = error.what();
    }
}

}  // namespace credence
