#include "ui/web/bridge/host_canvas.h"

#include "ui/web/bridge/host.h"

namespace credence {
namespace {

double widthOf(const Font& font, const std::string& text) {
    return hostTextWidth(text.data(), text.size(), font.pixelSize, font.bold);
}

std::string elided(std::string text, const Font& font, double room) {
    if (widthOf(font, text) <= room + 1) {
        return text;
    }
    constexpr std::size_t longerThanAnyRoom = 1000;
    for (std::size_t end = std::min(text.size() - 1, longerThanAnyRoom); !text.empty() && end > 0; --end) {
        if ((text[end] & 0xC0) != 0x80 && widthOf(font, text.substr(0, end) + "…") <= room) {
            return text.substr(0, end) + "…";
        }
    }
    return "";
}

void addLine(const Polyline& line) {
    hostLine(&line.front().x, line.size());
}

}  // namespace

PlotStyle HostCanvas::styleOf(const Theme& theme) {
    return {&theme, widthOf};
}

void HostCanvas::stroke(const Polylines& lines, const LineStyle& style) {
    for (const Polyline& line : lines) {
        if (!line.empty()) {
            addLine(line);
        }
    }
    hostStroke(style.colour.rgb, style.colour.alpha, style.width, style.dashes.data(), style.dashes.size());
}

void HostCanvas::fill(const Polyline& polygon, Colour colour) {
    if (polygon.size() > 2) {
        addLine(polygon);
        hostFill(colour.rgb, colour.alpha);
    }
}

void HostCanvas::fillContours(const Polylines& contours, Colour colour) {
    std::ranges::for_each(contours, addLine);
    hostFill(colour.rgb, colour.alpha);
}

void HostCanvas::fillDisc(Point centre, double radius, Colour colour) {
    hostDisc(centre.x, centre.y, radius, colour.rgb, colour.alpha);
}

void HostCanvas::frame(const Rect& area, Colour colour) {
    stroke({concatenated(area.corners(), {area.topLeft()})}, {colour});
}

void HostCanvas::text(const Rect& area, const std::string& words, const TextStyle& style) {
    const double room = style.upwards ? area.height : area.width;
    const std::string shown = words.empty() ? words : elided(words, style.font, room);
    if (shown.empty()) {
        return;
    }
    const double width = widthOf(style.font, shown);
    const double lead = (room - width) * static_cast<int>(style.align) / 2;
    const Point start =
        style.upwards ? Point{area.centre().x, area.bottom() - lead} : Point{area.left + lead, area.centre().y};
    hostText(shown.data(), shown.size(), start.x, start.y, style.font.pixelSize, style.font.bold, style.upwards,
             style.colour.rgb);
    if (style.struckOut) {
        stroke({{start, start + Point{width, 0}}}, {style.colour});
    }
}

void HostCanvas::bitmap(const Rect& area, const Bitmap& image, const std::optional<Rect>& part) {
    std::vector<std::uint8_t> rgba;
    rgba.reserve(4 * image.pixels.size());
    for (const std::uint32_t pixel : image.pixels) {
        const std::uint32_t alpha = pixel >> 24U;
        for (const std::uint32_t channel : Colour(pixel & 0xffffffU).channels()) {
            rgba.push_back(alpha == 0 ? 0 : std::min(255U, 255 * channel / alpha));
        }
        rgba.push_back(alpha);
    }
    const Rect source = part.value_or(Rect{0, 0, 1.0 * image.width, 1.0 * image.height});
    hostImage(rgba.data(), image.width, image.height, &source.left, &area.left, true);
}

void HostCanvas::picture(const Rect& area, const Pixels& pixels, bool grey) {
    std::vector<std::uint8_t> rgba;
    for (std::size_t at = 0; at < pixels.rgb.size(); at += 3) {
        const std::uint8_t* rgb = &pixels.rgb[at];
        const auto tone = static_cast<std::uint8_t>(0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]);
        rgba.insert(rgba.end(), {grey ? tone : rgb[0], grey ? tone : rgb[1], grey ? tone : rgb[2], 255});
    }
    const Rect source{0, 0, 1.0 * pixels.width, 1.0 * pixels.height()};
    hostImage(rgba.data(), pixels.width, pixels.height(), &source.left, &area.left, false);
}

void HostCanvas::axes(const PanelLayout& layout, const PlotStyle& style) {
    const auto crisp = [](double place) { return std::floor(place) + 0.5; };
    const Rect area = layout.map.area.translated(0.5, 0.5);
    const double line = style.lineHeight();
    Polylines grid;
    Polylines frame{{area.topLeft(), {area.left, area.bottom()}, {area.right(), area.bottom()}}};
    for (const Tick& tick : layout.xTicks) {
        const double x = crisp(layout.map.pixelX(tick.value));
        grid.push_back({{x, area.top}, {x, area.bottom()}});
        frame.push_back({{x, area.bottom()}, {x, area.bottom() + 4}});
        text({x - 200, area.bottom() + 4, 400, line}, style.numbersX ? tick.label : "",
             {style.smallFont(), style.theme->muted, TextStyle::Align::Centre});
    }
    for (const Tick& tick : layout.yTicks) {
        const double y = crisp(layout.map.pixelY(tick.value));
        grid.push_back({{area.left, y}, {area.right(), y}});
        frame.push_back({{area.left - 4, y}, {area.left, y}});
        text({area.left - 407, y - line / 2, 400, line}, style.numbersY ? tick.label : "",
             {style.smallFont(), style.theme->muted, TextStyle::Align::Right});
    }
    stroke(layout.hasGrid ? grid : Polylines{}, {style.theme->grid});
    stroke(layout.frame == "none" ? Polylines{} : frame, {layout.frameColour(*style.theme)});
}

}  // namespace credence
