#include "core/scene/scene_toml.h"

namespace credence {
namespace {

Zoom readZoom(const Entry& entry) {
    Zoom zoom;
    for (const auto& [axis, range] : entry.fields({"x", "y"})) {
        (axis == "x" ? zoom.x : zoom.y) = range.range();
    }
    return zoom;
}

FigureStyle readFigure(const Entry& entry) {
    FigureStyle figure;
    for (const auto& [key, field] : entry.fields({"panel", "legend", "font", "log_x", "log_y", "labels", "style"})) {
        if (key == "labels" || key == "style") {
            for (const auto& [layer, text] : field.fields()) {
                (key == "style" ? figure.style : figure.labels)[layer] = text.text();
            }
        } else if (key.starts_with("log_")) {
            (key == "log_x" ? figure.logX : figure.logY) = field.flag();
        } else {
            std::string& legendOrFont = key == "legend" ? figure.legend : figure.font;
            (key == "panel" ? figure.panel : legendOrFont) = field.text();
        }
    }
    return figure;
}

Variation readVariation(const Entry& entry) {
    const auto fields = entry.fields();
    if (fields.size() != 1) {
        entry.expected("one name with its values, as in { seen = [1, 3, 20] }");
    }
    return {fields.begin()->first,
            transformed(fields.begin()->second.items(), [](const Entry& item) { return valueText(item.value()); })};
}

View readView(const Entry& entry) {
    View view;
    for (const auto& [key, field] : entry.fields({"focus", "hidden_layers", "phase", "panels", "zoom", "figure"})) {
        if (key == "figure") {
            view.figure = readFigure(field);
        } else if (key == "focus") {
            view.focus = field.text();
        } else if (key == "phase") {
            view.phase = field.number();
        } else if (key == "hidden_layers") {
            for (const Entry& layer : field.items()) {
                view.hiddenLayers.insert(layer.text());
            }
        } else if (key == "panels") {
            for (const auto& [panel, shown] : field.fields()) {
                view.panels[panel] = shown.flag();
            }
        } else {
            for (const auto& [panel, zoom] : field.fields()) {
                view.zooms[panel] = readZoom(zoom);
            }
        }
    }
    return view;
}

Scene sceneAsWritten(const Entry& entry, std::vector<std::string> keys) {
    keys.insert(keys.end(), {"lab", "parameters", "view", "data", "across", "down"});
    const auto fields = entry.fields(keys);
    if (!fields.contains("lab")) {
        refuse(entry.node, "the key 'lab' is missing.");
    }
    Scene scene{.lab = fields.at("lab").text()};
    if (fields.contains("parameters")) {
        for (const auto& [name, value] : fields.at("parameters").fields()) {
            scene.parameters[name] = value.value();
        }
    }
    if (fields.contains("view")) {
        scene.view = readView(fields.at("view"));
    }
    for (const auto& [key, varied] :
         {std::pair{"across", &scene.view.figure.across}, {"down", &scene.view.figure.down}}) {
        if (fields.contains(key)) {
            *varied = readVariation(fields.at(key));
        }
    }
    if (fields.contains("data")) {
        scene.data = std::make_shared<Dataset>(readData(fields.at("data")));
    }
    if (fields.contains("pinned")) {
        scene.pinned = std::make_shared<Scene>(sceneAsWritten(fields.at("pinned"), {}));
        if (scene.pinned->lab != scene.lab) {
            fields.at("pinned").expected("a scene of the same lab");
        }
    }
    return scene;
}

/// The node of a parameter or of another key. It is the entry's own if there is none of that name.
const toml::node& nodeOfSetting(const Entry& entry, const std::string& setting) {
    const auto fields = entry.fields();
    const auto parameters =
        fields.contains("parameters") ? fields.at("parameters").fields() : std::map<std::string, Entry>{};
    if (parameters.contains(setting)) {
        return parameters.at(setting).node;
    }
    return fields.contains(setting) ? fields.at(setting).node : entry.node;
}

}  // namespace

void atItsLine(const Entry& entry, const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        refuse(nodeOfSetting(entry, error.setting), error.what());
    }
}

Scene readScene(const Entry& entry, std::vector<std::string> otherKeys, int format, const SceneCheck& check) {
    otherKeys.emplace_back("pinned");
    Scene scene = sceneAsWritten(entry, std::move(otherKeys));
    migrateDates(scene, format);
    if (check) {
        migrateParameters(scene, format);
        atItsLine(entry, [&] { scene = check(scene); });
    }
    return scene;
}

toml::table parseCredenceFile(std::string_view text) {
    toml::table root = parseWithRowsAsText(text);
    const toml::node* format = root.get("format");
    if (format == nullptr) {
        throw InputError("it has no 'format' key, so it is not a Credence scene.");
    }
    const Entry version{*format, "format"};
    if (version.number() > newestFormat) {
        throw InputError(fmt::format("it is in format {}, from a newer Credence; this one reads up to format {}.",
                                     version.number(), newestFormat));
    }
    if (version.number() < 1 || version.number() != std::floor(version.number())) {
        version.expected("a whole number from 1");
    }
    return root;
}

int formatNumberOf(const toml::table& root) {
    return static_cast<int>(Entry{*root.get("format"), "format"}.number());
}

Scene sceneFromText(std::string_view text, const SceneCheck& check) {
    const toml::table root = parseCredenceFile(text);
    return readScene({root, "scene"}, {"format"}, formatNumberOf(root), check);
}

}  // namespace credence
