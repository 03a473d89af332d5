#include <sstream>

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include "core/scene/scene_toml.h"

namespace credence {
namespace {

/// The shortest digits that read back exactly. TOML's integers stop at 64 bits, and fmt uses exponents from 10¹⁶.
std::string number(double value) {
    return fmt::format("{}", value);
}

std::string list(const Numbers& values) {
    return fmt::format("[{}]", fmt::join(values, ", "));
}

std::string range(Interval interval) {
    return list({interval.low, interval.high});
}

std::vector<std::string> datedNames(const Dataset& data) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
        if (data.column(i).dated) {
            names.push_back(data.column(i).name);
        }
    }
    return names;
}

/// A bundled set of pictures follows from its name.
bool holdsOwnPictures(const Scene& scene) {
    return scene.data && scene.data->pictures && scene.value("dataset") == Value("custom");
}

bool keepsTexts(const Dataset& data) {
    return !data.target.texts.empty() ||
           std::ranges::any_of(data.inputs, [](const Column& input) { return !input.texts.empty(); });
}

class Writer {
public:
    explicit Writer(std::string& into) : text_(into) {}
    /// `prefix` is empty, or the name of the enclosing table and a dot.
    void scene(const Scene& scene, const std::string& prefix) {
        entry("lab", tomlString(scene.lab));
        for (const auto& [key, varied] :
             {std::pair{"across", scene.view.figure.across}, {"down", scene.view.figure.down}}) {
            if (!varied.name.empty()) {
                entry(key, fmt::format("{{ {} = {} }}", varied.name, tomlStrings(varied.values)));
            }
        }
        section(prefix + "parameters");
        for (const auto& [name, value] : scene.parameters) {
            entry(name, std::visit(Overloaded{[](bool flag) { return fmt::format("{}", flag); },
                                              [](double real) { return number(real); },
                                              [](const std::string& words) { return tomlString(words); },
                                              [](const Numbers& numbers) { return list(numbers); }},
                                   value));
        }
        view(scene.view, prefix);
        if (scene.view.figure != FigureStyle{}) {
            figure(scene.view.figure, prefix);
        }
        if (holdsOwnPictures(scene)) {
            pictures(*scene.data, prefix);
        } else if (scene.data && !scene.data->pictures) {
            data(*scene.data, prefix);
        }
        if (scene.pinned) {
            section(prefix + "pinned");
            this->scene(*scene.pinned, prefix + "pinned.");
        }
    }

    void entry(const std::string& key, const std::string& value) { text_ += fmt::format("{} = {}\n", key, value); }

private:
    void section(const std::string& name) { text_ += fmt::format("\n[{}]\n", name); }

    void view(const View& view, const std::string& prefix) {
        section(prefix + "view");
        entry("focus", tomlString(view.focus));
        entry("hidden_layers", tomlStrings({view.hiddenLayers.begin(), view.hiddenLayers.end()}));
        entry("phase", number(view.phase));
        for (const auto& [panel, shown] : view.panels) {
            entry("panels." + tomlString(panel), fmt::format("{}", shown));
        }
        for (const auto& [panel, zoom] : view.zooms) {
            if (zoom.x) {
                entry("zoom." + tomlString(panel) + ".x", range(*zoom.x));
            }
            if (zoom.y) {
                entry("zoom." + tomlString(panel) + ".y", range(*zoom.y));
            }
        }
    }

    void figure(const FigureStyle& figure, const std::string& prefix) {
        section(prefix + "view.figure");
        entry("panel", tomlString(figure.panel));
        entry("legend", tomlString(figure.legend));
        entry("log_x", fmt::format("{}", figure.logX));
        entry("log_y", fmt::format("{}", figure.logY));
        entry("font", tomlString(figure.font));
        for (const auto& [name, text] : figure.style) {
            entry("style." + tomlString(name), tomlString(text));
        }
        for (const auto& [layer, text] : figure.labels) {
            entry("labels." + tomlString(layer), tomlString(text));
        }
    }

    void data(const Dataset& data, const std::string& prefix) {
        section(prefix + "data");
        std::vector<std::string> names = transformed(data.inputs, [&](const Column& input) { return input.name; });
        names.push_back(data.target.name);
        entry("source", tomlString(data.source));
        entry("columns", tomlStrings(names));
        if (!datedNames(data).empty()) {
            entry("dates", tomlStrings(datedNames(data)));
        }
        entry("x_range", range(data.frame.x));
        entry("y_range", range(data.frame.y));
        if (data.frame.second) {
            entry("second_range", range(*data.frame.second));
        }
        if (data.hasErrors()) {
            entry("errors_column", tomlString(data.errors.name));
            entry("errors", list(data.errors.values));
        }
        if (data.target.isText() || std::ranges::any_of(data.inputs, &Column::isText)) {
            lines("labels", names.size(), [&](std::size_t i) { return tomlStrings(data.column(i).labels); });
        }
        if (keepsTexts(data)) {
            lines("texts", names.size(), [&](std::size_t i) { return tomlStrings(data.column(i).texts); });
        }
        if (data.testRows > 0) {
            entry("test_rows", std::to_string(data.testRows));
        }
        if (!data.rowNames.empty()) {
            entry("row_names", tomlStrings(data.rowNames));
        }
        if (data.picture.width > 0) {
            const std::size_t length = std::size_t{3} * data.picture.width;
            lines("picture", data.picture.height(), [&](std::size_t row) {
                return '"' + hexOf(std::span(data.picture.rgb).subspan(row * length, length)) + '"';
            });
        }
        rows(data);
    }

    void pictures(const Dataset& data, const std::string& prefix) {
        const PictureSet& set = *data.pictures;
        section(prefix + "data");
        entry("source", tomlString(data.source));
        entry("classes", tomlStrings(set.classes));
        entry("shape", fmt::format("[{}, {}, {}]", set.shape.height, set.shape.width, set.shape.channels));
        entry("masks", fmt::format("{}", set.hasMasks));
        entry("test_rows", std::to_string(set.testCount));
        if (set.sourceBits > 0) {
            entry("source_bits", std::to_string(set.sourceBits));
        }
        lines("pictures", set.size(), [&](std::size_t i) {
            const auto index = static_cast<std::ptrdiff_t>(i);
            return '"' + hexOf(set.labelsOf(index)) + hexOf(set.picture(index)) + '"';
        });
    }

    void rows(const Dataset& data) {
        std::vector<std::vector<std::string>> quoted;
        for (std::size_t i = 0; i <= data.inputs.size(); ++i) {
            quoted.push_back(transformed(data.column(i).labels, tomlString));
        }
        lines("rows", data.size(), [&](std::size_t row) {
            std::string line = "[";
            for (std::size_t i = 0; i < quoted.size(); ++i) {
                const double value = data.column(i).values[row];
                line += quoted[i].empty() ? number(value) : quoted[i].at(static_cast<std::size_t>(value));
                line += i + 1 < quoted.size() ? ", " : "]";
            }
            return line;
        });
    }

    /// A list with an item on each line.
    void lines(const std::string& key, std::size_t count, const std::function<std::string(std::size_t)>& item) {
        text_ += key + " = [\n";
        for (std::size_t i = 0; i < count; ++i) {
            text_ += "    " + item(i) + ",\n";
            // What follows the last list of a file is far less than this margin.
            refuseIf(text_.size() > maxSceneBytes - 32'000'000,
                     "The file would be over the limit of 1 GB, and would not open again. Each pin and each step of a "
                     "lesson holds its own copy of the data: remove some, or load fewer columns.",
                     ErrorCode::PastLimit);
        }
        text_ += "]\n";
    }

    std::string& text_;
};

}  // namespace

// toml++ sorts keys and prints 17 digits, so it only quotes the strings, and the layout is made here.
std::string tomlString(const std::string& text) {
    const auto isPlain = [](char letter) { return letter >= ' ' && letter < 127 && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(text, isPlain)) {
        return '"' + text + '"';
    }
    const auto flags = toml::format_flags::allow_unicode_strings;
    // LaTeX is easier to edit where its backslashes need no escapes.
    const bool literal = text.find('\\') != std::string::npos && std::ranges::none_of(text, [](unsigned char letter) {
                             return letter < ' ' || letter == '\'' || letter == 127;
                         });
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), flags);
    return literal ? "'" + text + "'" : out.str();
}

std::string tomlStrings(const std::vector<std::string>& texts) {
    std::vector<std::string> quoted = transformed(texts, tomlString);
    return fmt::format("[{}]", fmt::join(quoted, ", "));
}

void appendScene(std::string& text, const Scene& scene, const std::string& prefix) {
    Writer(text).scene(scene, prefix);
}

std::string sceneToText(const Scene& scene) {
    std::string text = fmt::format("format = {}\n", newestFormat);
    appendScene(text, scene, "");
    return text;
}

}  // namespace credence
