#include "core/data/design/model_formula.h"
#include "core/scene/scene_toml.h"

namespace credence {
namespace {

std::map<std::string, Migration>& migrations() {
    static std::map<std::string, Migration> byLab;
    return byLab;
}

/// The texts between the commas of a call. `text` starts after its opening bracket, and is left after its closing one.
std::vector<std::string> takeCallArguments(std::string_view& text) {
    std::vector<std::string> arguments{""};
    for (int depth = 0; !text.empty();) {
        const char letter = text.front();
        text.remove_prefix(1);
        depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
        if (depth < 0) {
            break;
        }
        if (letter == ',' && depth == 0) {
            arguments.emplace_back();
        } else {
            arguments.back() += letter;
        }
    }
    return arguments;
}

/// Up to format 3, arithmetic could use _pi, _e, sum(), avg() and rint(). A column may have one of the first two names.
std::string withoutFormerNames(std::string_view text, const std::vector<std::string>& columns) {
    std::string rewritten;
    while (!text.empty()) {
        const bool isQuoted = text.starts_with('`') && text.find('`', 1) != std::string_view::npos;
        const std::size_t length =
            isQuoted ? text.find('`', 1) + 1 : std::ranges::find_if_not(text, isNameLetter) - text.begin();
        const std::string word(text.substr(0, std::max<std::size_t>(length, 1)));
        const std::string name = asciiLower(word);
        text.remove_prefix(word.size());
        if ((name == "sum" || name == "avg" || name == "rint") && trimmed(text).starts_with('(')) {
            text.remove_prefix(text.find('(') + 1);
            const std::vector<std::string> arguments = takeCallArguments(text);
            const std::string total = "(" + withoutFormerNames(joined(arguments, ") + ("), columns) + ")";
            if (name == "rint") {
                rewritten += "floor(" + total + " + 0.5)";
            } else {
                rewritten += name == "sum" ? "(" + total + ")" : fmt::format("(({}) / {})", total, arguments.size());
            }
        } else {
            const bool isConstant = (name == "_pi" || name == "_e") && std::ranges::count(columns, word) == 0;
            rewritten += isConstant ? name.substr(1) : word;
        }
    }
    return rewritten;
}

void migrateArithmetic(Scene& scene) {
    constexpr std::size_t longestFormula = 2000;  // a longer one is refused later
    const auto columns =
        scene.data ? concatenated(namesOf(scene.data->inputs), {scene.data->target.name}) : std::vector<std::string>{};
    for (const char* parameter : {"formula", "model"}) {
        if (scene.has(parameter) && valueText(scene.value(parameter)).size() <= longestFormula) {
            scene.parameters[parameter] = withoutFormerNames(valueText(scene.value(parameter)), columns);
        }
    }
}

}  // namespace

void addMigration(const std::string& lab, Migration migration) {
    migrations()[lab] = migration;
}

void migrateParameters(Scene& scene, int format) {
    if (format == newestFormat) {
        return;
    }
    if (format <= 3) {
        migrateArithmetic(scene);
    }
    if (const auto found = migrations().find(asciiLower(scene.lab)); found != migrations().end()) {
        found->second(scene, format);
    }
    if (scene.pinned) {
        Scene pinned = *scene.pinned;
        migrateParameters(pinned, format);
        scene.pinned = std::make_shared<Scene>(std::move(pinned));
    }
}

}  // namespace credence
