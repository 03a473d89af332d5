#include "core/live/term_look.h"

namespace credence {

namespace {

std::string readingText(const Reading& reading, const Report& report) {
    const auto found = report.readings.find(reading.expression);
    return found == report.readings.end() ? "…" : reading.format(found->second);
}

}  // namespace

TermLook::TermLook(const Term& term, const Report& report, const Theme& theme) : colour(theme.ink) {
    for (const Panel& panel : report.panels) {
        const auto mark = std::ranges::find(panel.marks, term.mark,
                                            [&](const Mark& each) { return panel.slot() + "/" + each.layer; });
        if (mark != panel.marks.end() && !theme.greyscale) {
            // Thin letters need more contrast than a band does.
            colour = mixed(theme.line(mark->role), theme.ink, mark->role == Role::Noise ? 0.2 : 0.06);
            break;
        }
    }
    if (!term.value.expression.empty()) {
        value = readingText(term.value, report);
    }
}

std::vector<std::string> valueTextsOf(std::string_view formula, const Report& report) {
    return transformed(valuesOf(formula), [&](const Reading& reading) { return readingText(reading, report); });
}

}  // namespace credence
