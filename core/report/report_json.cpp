#include "core/report/report_json.h"

#include "core/report/members.h"

namespace credence {
namespace {

template <typename T>
std::size_t placeOfWord(const std::string& word) {
    const auto found = std::ranges::find(wordsOf<T>(), word);
    if (found == wordsOf<T>().end()) {
        throw InputError(unknownName("word in a report", word, wordsOf<T>()), ErrorCode::UnknownName);
    }
    return found - wordsOf<T>().begin();
}

template <std::size_t... Each>
MarkShape blankShape(std::size_t index, std::index_sequence<Each...> /*all*/) {
    return std::array{MarkShape(std::in_place_index<Each>)...}.at(index);
}

double numberFromJson(const Json& json) {
    if (json.is_null()) {
        return NAN;
    }
    if (json == "inf" || json == "-inf") {
        return json == "inf" ? HUGE_VAL : -HUGE_VAL;
    }
    return json.get<double>();
}

template <typename T>
void decode(const Json& json, T& value) {
    if constexpr (std::is_same_v<T, double>) {
        value = numberFromJson(json);
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
        json.get_to(value);
    } else if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(placeOfWord<T>(json.get<std::string>()));
    } else if constexpr (std::is_same_v<T, MarkShape>) {
        value = blankShape(placeOfWord<T>(json.empty() ? "" : json.begin().key()),
                           std::make_index_sequence<std::variant_size_v<MarkShape>>());
        std::visit([&](auto& shape) { decode(json.front(), shape); }, value);
    } else if constexpr (IsOptional<T>) {
        if (!json.is_null()) {
            decode(json, value.emplace());
        }
    } else if constexpr (IsMap<T>) {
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
        json[name] = std::visit([](const auto& content) { return asJson(content); }, value);
    }
    return json;
}

Json toJson(const Report& report) {
    return asJson(report);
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
