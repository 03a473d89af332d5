#include "core/live/term_look.h"

namespace credence {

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
        const auto reading = report.readings.find(term.value.expression);
        value = reading == report.readings.end() ? "…" : term.value.format(reading->second);
    }
}

}  // namespace credence
