#include "core/engine/figure_look.h"

#include "core/data/tables/cell_value.h"

namespace credence {
namespace {

[[noreturn]] void refuseStyle(const std::string& name, const std::string& text, std::string_view expected) {
    throw InputError(fmt::format("The style {} must be {}, not {}.", name, expected, inQuotes(text)),
                     ErrorCode::InvalidValue);
}

bool switchFrom(const std::string& name, const std::string& text) {
    const bool isOn = text == "on" || text == "true" || text == "yes";
    if (!isOn && text != "off" && text != "false" && text != "no" && text != "none") {
        refuseStyle(name, text, "on or off");
    }
    return isOn;
}

std::string frameFrom(const std::string& text) {
    if (text == "on" || text == "true" || text == "off" || text == "false") {
        return switchFrom("frame", text) ? "box" : "none";
    }
    if (std::ranges::count(frameKinds, text) == 0) {
        refuseStyle("frame", text, "axes, box or none");
    }
    return text;
}

double pointsFrom(const std::string& name, const std::string& text) {
    const double points = parseTypedNumber(replaced(text, "pt", "")).value_or(0);
    if (!Interval{0.05, 30}.contains(points)) {
        refuseStyle(name, text, "from 0.05 to 30 points");
    }
    return points;
}

int colourFrom(const std::string& name, const std::string& text) {
    static const std::map<std::string, int> named{
        {"black", 0x000000}, {"white", 0xffffff}, {"grey", 0x808080},   {"gray", 0x808080},   {"red", 0xd62728},
        {"blue", 0x1f77b4},  {"green", 0x2ca02c}, {"orange", 0xff7f0e}, {"purple", 0x9467bd}, {"brown", 0x8c564b}};
    if (named.contains(text)) {
        return named.at(text);
    }
    std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
    if (digits.size() == 3) {
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    }
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        refuseStyle(name, text,
                    "written as #0072b2, or be black, white, grey, red, blue, green, orange, purple or brown");
    }
    return std::stoi(digits, nullptr, 16);
}

Numbers dashesFrom(const std::string& name, const std::string& text) {
    static const std::map<std::string, Numbers> named{
        {"solid", {}}, {"none", {}}, {"dashed", {3.5, 3.2}}, {"dotted", {0.01, 2.2}}, {"dash-dot", {4.5, 2, 0.01, 2}}};
    if (named.contains(text)) {
        return named.at(text);
    }
    const Numbers lengths =
        transformed(splitList(text), [](const std::string& part) { return parseTypedNumber(part).value_or(0); });
    if (lengths.empty() || lengths.size() % 2 == 1 ||
        !std::ranges::all_of(lengths, [](double length) { return length >= 0.5 && length <= 100; })) {
        refuseStyle(
            name, text,
            "solid, dashed, dotted, dash-dot, or pairs of a dash and a gap from 0.5 to 100 line widths, as in 4,2");
    }
    return lengths;
}

std::vector<Tick> ticksFrom(const std::string& name, const std::string& text) {
    constexpr std::size_t mostTicks = 100;
    std::vector<Tick> ticks;
    for (const std::string& part : splitList(text == "none" ? "" : text)) {
        const auto value = typedNumberOrDate(part);
        if (!value || ticks.size() == mostTicks || (!ticks.empty() && *value <= ticks.back().value)) {
            refuseStyle(name, text, "none, or up to 100 rising numbers or dates, as in 0,0.5,1");
        }
        ticks.push_back({*value, part.starts_with('-') ? "−" + part.substr(1) : part});
    }
    return ticks;
}

}  // namespace

void applyLook(const std::map<std::string, std::string>& style, Panel& panel, bool isStyled) {
    PanelLook& look = panel.look;
    for (const auto& [name, typed] : style) {
        const std::string text = asciiLower(trimmed(typed));
        const std::string layer = name.substr(name.find('.') + 1);
        if (name == "grid") {
            look.grid = switchFrom(name, text);
        } else if (name == "frame") {
            look.frame = frameFrom(text);
        } else if (name == "line-width") {
            look.lineWidth = pointsFrom(name, text);
        } else if (name == "marker-size") {
            look.markerSize = pointsFrom(name, text);
        } else if (name == "x-ticks" || name == "y-ticks") {
            const std::vector<Tick> ticks = ticksFrom(name, text);
            if (isStyled) {
                const bool isAcross = name == "x-ticks";
                (isAcross ? look.hidesXTicks : look.hidesYTicks) = ticks.empty();
                (isAcross ? panel.x : panel.y).ticks = ticks;
            }
        } else if (name.starts_with("colour.") || name.starts_with("color.")) {
            look.colours[layer] = colourFrom(name, text);
        } else if (name.starts_with("dashes.")) {
            look.dashes[layer] = dashesFrom(name, text);
        } else {
            throw InputError(
                unknownName("style", name,
                            splitList("grid,frame,line-width,marker-size,x-ticks,y-ticks,colour.LAYER,dashes.LAYER")),
                ErrorCode::UnknownName);
        }
    }
}

}  // namespace credence
