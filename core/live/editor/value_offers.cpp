#include "core/live/editor/value_offers.h"

#include "core/course/spans.h"
#include "core/data/tables/text_column.h"
#include "core/engine/lab.h"

namespace credence {
namespace {

struct LiveValue {
    std::string label;
    std::string expression;
};

std::vector<LiveValue> liveValuesOf(const Scene& scene) {
    static const std::set<std::string> predictions{"mean", "epistemic_sd", "total_sd", "low", "high"};
    const Lab& lab = findLab(scene.lab);
    std::vector<LiveValue> values;
    for (const ParamSpec& spec : lab.parameters(scene)) {
        if (spec.isNumber() && spec.applies) {
            values.push_back({spec.label, spec.name});
        }
    }
    const char* place = scene.has("probe") ? "(probe)" : "(0)";
    append(values, transformed(lab.results, [&](const ResultSpec& result) {
               return LiveValue{result.help.substr(0, result.help.find_last_not_of('.') + 1),
                                result.name + (lab.predicts && predictions.contains(result.name) ? place : "")};
           }));
    if (scene.hasRows()) {
        append(values, {{"The mean of the targets", "data_mean"},
                        {"The first row's input", "data_x[0]"},
                        {"The first row's target", "data_y[0]"}});
    }
    return values;
}

/// Whether the text ends inside maths that has been opened and not closed.
bool endsInMaths(const std::string& text) {
    const auto closesMaths = [&](const char* ending) {
        const std::string closed = text + ending;
        return spansOf(closed).back().isMaths();
    };
    return closesMaths("x$") || closesMaths("x$$");
}

/// Where the expression that is being typed begins; nothing if none is.
std::optional<std::size_t> startOfValue(ValuePlaces places, const std::string& before) {
    if (places == ValuePlaces::Everywhere) {
        return 0;
    }
    const std::size_t brace = before.find_last_of("{}\n");
    if (places == ValuePlaces::Nowhere || brace == std::string::npos || before[brace] != '{') {
        return std::nullopt;
    }
    const std::string lead = before.substr(0, brace);
    const std::size_t term = lead.rfind("\\term{");
    const bool followsMark = term != std::string::npos && lead.find('}', term) + 1 == lead.size();
    const bool isInWords = places == ValuePlaces::InBraces && !lead.ends_with('{') && !endsInMaths(lead);
    return isInWords || followsMark || lead.ends_with("\\value") ? std::optional(brace + 1) : std::nullopt;
}

}  // namespace

std::vector<ValueOffer> valueOffersFor(const Scene& scene, ValuePlaces places, const std::string& before) {
    constexpr std::size_t mostOffers = 8;
    const std::optional<std::size_t> value = startOfValue(places, before);
    if (!value) {
        return {};
    }
    const std::size_t operand = std::max(*value, before.find_last_of("+*/^(,<>=&|") + 1);
    const std::size_t start = std::min(before.find_first_not_of(' ', operand), before.size());
    const std::string typed = before.substr(start);
    const auto wordsIn = [](const std::string& text) {
        return splitList(replaced(replaced(searchable(text), "_", " "), "-", " "), ' ');
    };
    const auto hasTypedWords = [wanted = wordsIn(typed), &wordsIn](const std::string& text) {
        const std::vector<std::string> own = wordsIn(text);
        return std::ranges::all_of(wanted, [&](const std::string& word) {
            return std::ranges::any_of(own, [&](const std::string& each) { return each.starts_with(word); });
        });
    };
    if (parseNumber(typed) || (typed.empty() && (start > *value || places == ValuePlaces::Everywhere))) {
        return {};
    }
    std::vector<LiveValue> found = filtered(
        liveValuesOf(scene), [&](const LiveValue& each) { return hasTypedWords(each.label + " " + each.expression); });
    if (std::ranges::count(found, trimmed(typed), &LiveValue::expression) > 0) {
        return {};
    }
    std::ranges::stable_partition(found, [&](const LiveValue& each) { return hasTypedWords(each.expression); });
    std::ranges::stable_partition(
        found, [&](const LiveValue& each) { return each.expression.starts_with(asciiLower(typed)); });
    found.resize(std::min(found.size(), mostOffers));
    return transformed(found, [&](const LiveValue& each) {
        return ValueOffer{each.expression + ": " + each.label,
                          before.substr(0, start) + each.expression + (places == ValuePlaces::Everywhere ? "" : "}")};
    });
}

}  // namespace credence
