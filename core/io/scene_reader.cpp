#include <fmt/format.h>
#include <toml++/toml.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/scene_file.h"

namespace credence {
namespace {

[[noreturn]] void refuse(const toml::node& node, std::string_view why) {
    throw InputError(fmt::format("line {}: {}", node.source().begin.line, why));
}

/// A node with the key that it stands under, for messages.
struct Entry {
    const toml::node& node;
    std::string_view key;

    [[noreturn]] void expected(std::string_view what) const {
        refuse(node, fmt::format("{} must be {}.", inQuotes(key), what));
    }

    double number() const {
        if (!node.is_number()) {
            expected("a number");
        }
        return node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
    }

    bool flag() const {
        if (!node.is_boolean()) {
            expected("true or false");
        }
        return node.as_boolean()->get();
    }

    std::string text() const {
        if (!node.is_string()) {
            expected("text in quotes");
        }
        return node.as_string()->get();
    }

    std::vector<Entry> items() const {
        if (!node.is_array()) {
            expected("a list in square brackets");
        }
        std::vector<Entry> result;
        for (const toml::node& item : *node.as_array()) {
            result.push_back({item, key});
        }
        return result;
    }

    Numbers numbers() const {
        Numbers result;
        for (const Entry& item : items()) {
            result.push_back(item.number());
        }
        return result;
    }

    Interval range() const {
        const Numbers ends = numbers();
        if (ends.size() != 2 || !Interval{ends[0], ends[1]}.drawable()) {
            expected("two numbers, the lower first");
        }
        return {ends[0], ends[1]};
    }

    /// With `known` keys, any other is refused.
    std::map<std::string, Entry> fields(const std::vector<std::string>& known = {}) const {
        if (!node.is_table()) {
            expected("a table");
        }
        std::map<std::string, Entry> result;
        for (const auto& [name, value] : *node.as_table()) {
            if (!known.empty() && std::ranges::count(known, name.str()) == 0) {
                refuse(value, unknownName("key", name.str(), known));
            }
            result.emplace(name.str(), Entry{value, name.str()});
        }
        return result;
    }

    Value value() const {
        if (node.is_boolean()) {
            return flag();
        }
        if (node.is_string()) {
            return text();
        }
        return node.is_array() ? Value(numbers()) : Value(number());
    }
};

Zoom readZoom(const Entry& entry) {
    Zoom zoom;
    for (const auto& [axis, range] : entry.fields({"x", "y"})) {
        (axis == "x" ? zoom.x : zoom.y) = range.range();
    }
    return zoom;
}

View readView(const Entry& entry) {
    View view;
    for (const auto& [key, field] : entry.fields({"focus", "hidden_layers", "phase", "panels", "zoom"})) {
        if (key == "focus") {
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

Dataset readData(const Entry& entry) {
    const auto fields = entry.fields({"source", "columns", "x_range", "y_range", "rows"});
    if (!fields.contains("columns") || !fields.contains("rows")) {
        entry.expected("a table with columns and rows");
    }
    std::vector<Column> columns;
    for (const Entry& name : fields.at("columns").items()) {
        columns.push_back({.name = name.text()});
    }
    if (columns.empty()) {
        fields.at("columns").expected("the inputs' names and then the target's");
    }
    for (const Entry& row : fields.at("rows").items()) {
        const Numbers cells = row.numbers();
        if (cells.size() != columns.size()) {
            row.expected(fmt::format("lists of {}", counted(columns.size(), "number")));
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            columns[i].values.push_back(cells[i]);
        }
    }
    Dataset data{.inputs = {columns.begin(), columns.end() - 1}, .target = columns.back()};
    data.frame = frameAround(data);
    if (fields.contains("source")) {
        data.source = fields.at("source").text();
    }
    if (fields.contains("x_range")) {
        data.frame.x = fields.at("x_range").range();
    }
    if (fields.contains("y_range")) {
        data.frame.y = fields.at("y_range").range();
    }
    return data;
}

Scene readScene(const Entry& entry, bool outermost) {
    std::vector<std::string> keys{"lab", "parameters", "view", "data"};
    if (outermost) {
        keys.insert(keys.end(), {"format", "pinned"});
    }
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
    if (fields.contains("data")) {
        scene.data = std::make_shared<Dataset>(readData(fields.at("data")));
    }
    if (fields.contains("pinned")) {
        scene.pinned = std::make_shared<Scene>(readScene(fields.at("pinned"), false));
        if (scene.pinned->lab != scene.lab) {
            fields.at("pinned").expected("a scene of the same lab");
        }
    }
    return scene;
}

}  // namespace

Scene sceneFromText(std::string_view text) {
    toml::table root;
    try {
        root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("line {}: {}.", error.source().begin.line, error.description()));
    }
    const toml::node* format = root.get("format");
    if (format == nullptr) {
        throw InputError("it has no 'format' key, so it is not a Credence scene.");
    }
    const Entry version{*format, "format"};
    if (version.number() > sceneFormat) {
        throw InputError(fmt::format("it is in format {}, from a newer Credence; this one reads format {}.",
                                     version.number(), sceneFormat));
    }
    if (version.number() != sceneFormat) {
        version.expected(std::to_string(sceneFormat));
    }
    return readScene({root, "scene"}, true);
}

}  // namespace credence
