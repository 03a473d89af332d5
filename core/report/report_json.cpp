#include "core/report/report_json.h"

#include "core/report/members.h"

namespace credence {
namespace {

using Shapes = decltype(Mark::shape);

// The words of each enumeration, and of the shapes, in their order.
template <typename T>
constexpr std::string_view spellings;
template <>
constexpr std::string_view spellings<Role> =
    "data unseen truth prior likelihood posterior noise approximation guide ghost category1 category2 category3 "
    "category4 category5";
template <>
constexpr std::string_view spellings<Part> =
    "other mean bandForF bandForY draws truth data unseen newest priorBand priorDraws previousBand posteriorBand "
    "leastSquares mostProbable inducingPoints";
template <>
constexpr std::string_view spellings<Stroke> = "bold thin faint dashed dotted halo";
template <>
constexpr std::string_view spellings<Glyph> = "dot ring tick diamond triangle square cross";
template <>
constexpr std::string_view spellings<Handle::Reach> = "point line anywhere";
template <>
constexpr std::string_view spellings<DataBinding::Kind> = "none plane rug spray scribble sketch";
template <>
constexpr std::string_view spellings<Shapes> = "curve band region points bars rule label field picture";

template <typename T>
const std::vector<std::string>& wordsOf() {
    static const std::vector<std::string> words = splitList(spellings<T>, ' ');
    return words;
}

template <typename T>
std::size_t placeOfWord(const std::string& word) {
    const auto found = std::ranges::find(wordsOf<T>(), word);
    if (found == wordsOf<T>().end()) {
        throw InputError(unknownName("word in a report", word, wordsOf<T>()));
    }
    return found - wordsOf<T>().begin();
}

template <typename T>
Json encoded(const T& value) {
    Json json = Json::object();
    if constexpr (std::is_same_v<T, double>) {
        json = std::isinf(value) ? Json(value > 0 ? "inf" : "-inf") : std::isnan(value) ? Json() : Json(value);
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
        json = value;
    } else if constexpr (std::is_enum_v<T>) {
        json = wordsOf<T>().at(static_cast<std::size_t>(value));
    } else if constexpr (std::is_same_v<T, Shapes>) {
        json[wordsOf<T>().at(value.index())] = std::visit([](const auto& shape) { return encoded(shape); }, value);
    } else if constexpr (requires { value.has_value(); }) {
        json = value ? encoded(*value) : Json();
    } else if constexpr (requires { typename T::mapped_type; }) {
        for (const auto& [key, item] : value) {
            json[key] = encoded(item);
        }
    } else if constexpr (std::ranges::range<T>) {
        json = Json::array();
        for (const auto& item : value) {
            json.push_back(encoded(item));
        }
    } else {
        eachMember(std::type_identity<T>(), value,
                   [&](const char* key, const auto& member) { json[key] = encoded(member); });
    }
    return json;
}

template <std::size_t... Each>
Shapes blankShape(std::size_t index, std::index_sequence<Each...> /*all*/) {
    return std::array{Shapes(std::in_place_index<Each>)...}.at(index);
}

template <typename T>
void decode(const Json& json, T& value) {
    if constexpr (std::is_same_v<T, double>) {
        value = json.is_null() ? NAN : json == "inf" ? HUGE_VAL : json == "-inf" ? -HUGE_VAL : json.get<double>();
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
        json.get_to(value);
    } else if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(placeOfWord<T>(json.get<std::string>()));
    } else if constexpr (std::is_same_v<T, Shapes>) {
        value = blankShape(placeOfWord<T>(json.empty() ? "" : json.begin().key()),
                           std::make_index_sequence<std::variant_size_v<Shapes>>());
        std::visit([&](auto& shape) { decode(json.front(), shape); }, value);
    } else if constexpr (requires { value.has_value(); }) {
        if (!json.is_null()) {
            decode(json, value.emplace());
        }
    } else if constexpr (requires { typename T::mapped_type; }) {
        for (const auto& item : json.items()) {
            decode(item.value(), value[item.key()]);
        }
    } else if constexpr (std::ranges::range<T>) {
        for (const Json& item : json) {
            decode(item, value.emplace_back());
        }
    } else {
        eachMember(std::type_identity<T>(), value,
                   [&](const char* key, auto& member) { decode(json.at(key), member); });
    }
}

}  // namespace

Json toJson(const Results& results) {
    Json json = Json::object();
    for (const auto& [name, value] : results) {
        json[name] = std::visit([](const auto& content) { return encoded(content); }, value);
    }
    return json;
}

Json toJson(const Report& report) {
    return encoded(report);
}

Report reportFromJson(const Json& json) {
    Report report;
    try {
        decode(json, report);
    } catch (const Json::exception& error) {
        throw InputError(std::string("That is not a report: ") + error.what());
    }
    return report;
}

}  // namespace credence
