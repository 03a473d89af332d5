#pragma once

#include "core/base/json.h"

// C++ cannot list a struct's members, so a struct that is written out states them once, with these macros. JSON, the
// bytes between a page and its workers, and the page's TypeScript types all follow from that statement.

#define CREDENCE_MEMBER(member) visit(#member, member);

/// Takes the struct's name, and then all of its members in order. Leaving one out does not compile.
#define CREDENCE_MEMBERS(Type, ...)                                                      \
    template <typename Struct, typename Visit>                                           \
    void eachMember(std::type_identity<Type> /*type*/, Struct& it, const Visit& visit) { \
        auto& [__VA_ARGS__] = it;                                                        \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CREDENCE_MEMBER, __VA_ARGS__))          \
    }                                                                                    \
    constexpr std::string_view nameOfType(std::type_identity<Type> /*type*/) {           \
        return #Type;                                                                    \
    }

/// Takes an enumeration or a variant, and a word for each of its cases, in order and separated by spaces.
#define CREDENCE_WORDS(Type, words)                                             \
    constexpr std::string_view spellingsOf(std::type_identity<Type> /*type*/) { \
        return words;                                                           \
    }

namespace credence {

template <typename T>
concept HasMembers = requires { nameOfType(std::type_identity<T>()); };
template <typename T>
concept IsOptional = requires(const T& value) { value.has_value(); };
template <typename T>
concept IsVariant = requires(const T& value) { value.valueless_by_exception(); };
template <typename T>
concept IsMap = requires { typename T::mapped_type; };

template <typename T>
const std::vector<std::string>& wordsOf() {
    static const std::vector<std::string> words = splitList(spellingsOf(std::type_identity<T>()), ' ');
    return words;
}

/// JSON has no infinity and no NaN, so they become "inf", "-inf" and null.
inline Json numberAsJson(double value) {
    if (std::isinf(value)) {
        return value > 0 ? "inf" : "-inf";
    }
    return std::isnan(value) ? Json() : Json(value);
}

/// A struct becomes an object, an enumeration becomes its word, and an empty optional becomes null.
template <typename T>
Json asJson(const T& value) {
    Json json = Json::object();
    if constexpr (std::is_same_v<T, double>) {
        json = numberAsJson(value);
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
        json = value;
    } else if constexpr (std::is_enum_v<T>) {
        json = wordsOf<T>().at(static_cast<std::size_t>(value));
    } else if constexpr (IsVariant<T>) {
        json[wordsOf<T>().at(value.index())] = std::visit([](const auto& held) { return asJson(held); }, value);
    } else if constexpr (IsOptional<T>) {
        json = value ? asJson(*value) : Json();
    } else if constexpr (IsMap<T>) {
        for (const auto& [key, item] : value) {
            json[key] = asJson(item);
        }
    } else if constexpr (std::ranges::range<T>) {
        json = Json::array();
        for (const auto& item : value) {
            json.push_back(asJson(item));
        }
    } else {
        eachMember(std::type_identity<T>(), value,
                   [&](const char* key, const auto& member) { json[key] = asJson(member); });
    }
    return json;
}

}  // namespace credence
