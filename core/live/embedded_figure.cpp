#include "core/live/embedded_figure.h"

#include "core/course/sharing.h"
#include "core/data/data_source.h"
#include "core/data/pictures/picture_sets.h"
#include "core/engine/editing.h"
#include "core/live/page_export.h"

namespace credence {
namespace {

std::vector<std::string> usualControlsOf(const Scene& scene) {
    constexpr std::size_t mostControls = 3;
    std::vector<std::string> names = namesOf(filtered(findLab(scene.lab).parameters(scene), [](const ParamSpec& spec) {
        return spec.isNumber() && spec.applies && spec.hasControl && spec.group != group::data &&
               spec.group != group::advanced;
    }));
    names.resize(std::min(names.size(), mostControls));
    return names;
}

/// From "noise_sd=0.3; kernel=rbf".
Scene withSettings(const Scene& scene, const std::string& text) {
    Parameters values;
    for (const std::string& setting : splitList(text, ';')) {
        const std::size_t sign = setting.find('=');
        refuseIf(sign == std::string::npos, inQuotes(setting) + " must look like noise_sd=0.3.", ErrorCode::Syntax);
        values[std::string(trimmed(setting.substr(0, sign)))] = std::string(trimmed(setting.substr(sign + 1)));
    }
    return values.empty() ? scene : edited(scene, SetParameters{values});
}

void showOnlyPanels(Scene& scene, const std::vector<std::string>& names) {
    const std::vector<PanelSpec>& panels = findLab(scene.lab).panels;
    refuseIf(names.empty(), "It names no panel.");
    for (const PanelSpec& panel : panels) {
        scene.view.panels[panel.name] = false;
    }
    for (const std::string& name : names) {
        scene.view.panels[findNamed(panels, name, "panel").name] = true;
    }
    scene.view.focus.clear();
}

/// Nothing unless the lab's default scene and these settings give the very same scene, apart from its panels.
std::optional<std::string> settingsFor(Scene scene) {
    const Scene usual = newScene(findLab(scene.lab));
    std::vector<std::string> settings;
    for (const auto& [name, value] : scene.parameters) {
        if (!usual.has(name) || usual.value(name) != value) {
            settings.push_back(name + "=" + valueText(value));
        }
    }
    scene.view.panels = usual.view.panels;
    scene.view.focus.clear();
    scene.view.phase = usual.view.phase;
    try {
        return withSettings(usual, joined(settings, "; ")) == scene ? std::optional(joined(settings, "; "))
                                                                    : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

Lesson figureLessonOf(const FigureAttributes& attributes) {
    refuseIf(!attributes.contains("lab") && !attributes.contains("scene"),
             R"(The figure needs a lab or a scene, as in lab="gp".)");
    LessonStep step;
    const auto take = [&](const char* name, const std::function<void(const std::string&)>& use) {
        try {
            if (attributes.contains(name)) {
                use(attributes.at(name));
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("In the attribute {}: {}", name, error.what()), error.code);
        }
    };
    take("lab", [&](const std::string& name) { step.scene = newScene(findLab(trimmed(name))); });
    take("scene", [&](const std::string& text) { step.scene = sceneFromText(text, completed); });
    take("set", [&](const std::string& text) { step.scene = withSettings(step.scene, text); });
    take("panels", [&](const std::string& names) { showOnlyPanels(step.scene, splitList(names)); });
    step.controls = usualControlsOf(step.scene);
    take("controls", [&](const std::string& names) {
        const ParamSpecs specs = findLab(step.scene.lab).parameters(step.scene);
        step.controls =
            transformed(splitList(names), [&](const std::string& name) { return findSpec(specs, name).name; });
    });
    return {.title = findLab(step.scene.lab).title, .steps = {step}};
}

std::vector<std::string> pictureSetsFor(const FigureAttributes& attributes) {
    try {
        const std::string lab =
            attributes.contains("scene") ? sceneFromText(attributes.at("scene")).lab : attributes.at("lab");
        const std::optional<DataSchema>& schema = findLab(trimmed(lab)).data;
        return filtered(std::vector<std::string>(packedPictureSets.begin(), packedPictureSets.end()),
                        [&](const std::string& set) { return schema && findDataSource(set)->suits(*schema); });
    } catch (const std::exception&) {
        return {};  // figureLessonOf() says what is wrong
    }
}

FigureSnippet figureSnippetOf(const Scene& scene, const std::vector<std::string>& controls) {
    const Scene shared = withOnlyUsedData(scene);
    const auto attribute = [](const char* name, const std::string& value) {
        return fmt::format(R"( {}="{}")", name, htmlText(value));
    };
    const std::optional<std::string> settings = settingsFor(shared);
    const std::vector<std::string> panels = scene.view.focus.empty()
                                                ? namesOf(filtered(chosenPanels(scene), &PanelSpec::shown))
                                                : std::vector{scene.view.focus};
    std::string attributes = attribute("lab", scene.lab) + attribute("panels", joined(panels, ", ")) +
                             attribute("controls", joined(controls.empty() ? usualControlsOf(scene) : controls, ", "));
    if (!settings) {
        attributes += attribute("scene", sceneToText(shared));
    } else if (!settings->empty()) {
        attributes += attribute("set", *settings);
    }
    const std::string advice = fmt::format(
        "Paste this into your page or slides, and put the script {} beside them. A page needs the first line only "
        "once.",
        embedScriptName);
    return {.html = fmt::format("<script src=\"{}\"></script>\n<credence-lab{}></credence-lab>\n", embedScriptName,
                                attributes),
            .notice = joined(concatenated({advice}, heldDataNotices("The snippet", shared)), " ")};
}

}  // namespace credence
