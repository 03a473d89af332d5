#include "app/commands.h"
#include "core/engine/editing.h"
#include "core/report/report_json.h"
#include "core/scene/param_json.h"

namespace credence {
namespace {

struct Description {
    explicit Description(const Lab& lab)
        : info(lab), scene(newScene(lab)), specs(lab.parameters(scene)), panels(chosenPanels(scene)) {}

    const Lab& info;
    Scene scene;
    ParamSpecs specs;
    std::vector<PanelSpec> panels;
};

/// The help, and what each option means.
std::string fullHelp(const ParamSpec& spec, std::string_view optionFormat) {
    std::string help = spec.help + (spec.followsData ? " The default adapts to a table." : "");
    for (const Option& option : spec.options) {
        if (!option.help.empty()) {
            help += fmt::format(fmt::runtime(optionFormat), option.name, option.help);
        }
    }
    return help;
}

std::string defaultText(const ParamSpec& spec) {
    const std::string text = spec.followsMaximum ? "all" : valueText(spec.initial);
    return text.empty() ? "empty" : text;
}

std::string rangeText(const ParamSpec& spec) {
    return spec.followsMaximum ? "a whole number, or all" : spec.domain();
}

void printJson(const Description& lab) {
    Json json{{"name", lab.info.name}, {"title", lab.info.title}};
    for (const ParamSpec& spec : lab.specs) {
        json["parameters"].push_back(toJson(spec));
    }
    for (const ResultSpec& result : lab.info.results) {
        json["results"].push_back({{"name", result.name}, {"help", result.help}});
    }
    for (const PanelSpec& panel : lab.panels) {
        json["panels"].push_back({{"name", panel.name}, {"help", panel.help}, {"shown", panel.shown}});
    }
    fmt::print("{}", jsonText(json));
}

void printText(const Description& lab) {
    fmt::print("{}: {}\n\nParameters\n", lab.info.name, lab.info.title);
    for (const ParamSpec& spec : lab.specs) {
        fmt::print("  {} = {} ({})\n      {}\n", spec.name, defaultText(spec), rangeText(spec),
                   fullHelp(spec, "\n        {}: {}"));
    }
    fmt::print("\nResults\n");
    for (const ResultSpec& result : lab.info.results) {
        fmt::print("  {:<22} {}\n", result.name, result.help);
    }
    fmt::print("\nPanels\n");
    for (const PanelSpec& panel : lab.panels) {
        fmt::print("  {:<22} {}{}\n", panel.name, panel.help, panel.shown ? "" : " Hidden at first.");
    }
}

void printMarkdown(const Description& lab) {
    const auto cell = [](const std::string& text) { return replaced(replaced(text, "|", "\\|"), "*", "\\*"); };
    fmt::print("\n## `{}`: {}\n\n| Parameter | Default | Allowed | Meaning |\n|---|---|---|---|\n", lab.info.name,
               lab.info.title);
    for (const ParamSpec& spec : lab.specs) {
        fmt::print("| `{}` | {} | {} | {} |\n", spec.name, cell(defaultText(spec)), rangeText(spec),
                   cell(fullHelp(spec, "<br>`{}`: {}")));
    }
    fmt::print("\n| Result | Meaning |\n|---|---|\n");
    for (const ResultSpec& result : lab.info.results) {
        fmt::print("| `{}` | {} |\n", result.name, cell(result.help));
    }
    fmt::print("\n| Panel | Shows |\n|---|---|\n");
    for (const PanelSpec& panel : lab.panels) {
        fmt::print("| `{}` | {}{} |\n", panel.name, cell(panel.help), panel.shown ? "" : " Hidden at first.");
    }
}

}  // namespace

void describeCommand(const Arguments& arguments) {
    if (!arguments.words.empty()) {
        const Description lab(findLab(arguments.words.front()));
        const auto printForReading = arguments.has("markdown") ? printMarkdown : printText;
        (arguments.has("json") ? printJson : printForReading)(lab);
        return;
    }
    fmt::print(
        "# Parameters, results and panels\n\n"
        "`credence describe --markdown` generates this page from the labs' declarations. Logarithms are natural, "
        "scales are\n"
        "standard deviations, and results are in the data's units.\n");
    for (const Lab* lab : allLabs()) {
        printMarkdown(Description(*lab));
    }
}

}  // namespace credence
