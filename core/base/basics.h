#pragma once

// The standard library's everyday parts, fmt and the text helpers, which every other header may take for granted.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"

namespace credence {

/// The kind of a failure. Code and tests decide by this, and never by the words of the message.
enum class ErrorCode {
    Unsuitable,    ///< The input is well formed, but cannot be used here.
    UnknownName,   ///< Of a lab, a parameter, an option, a column and so on.
    InvalidValue,  ///< A parameter's value has the wrong type, or is outside its limits.
    Syntax,        ///< A formula, an expression or a scene's file cannot be parsed.
    PastLimit,     ///< The input is larger than a stated limit.
    File,          ///< A file cannot be read or written.
    Numerical,     ///< The answer does not fit in floating point.
};

/// A failure to show to the user. The message is one line that names the cause.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, ErrorCode kind = ErrorCode::Unsuitable)
        : std::runtime_error(message), code(kind) {}

    ErrorCode code;
};

/// A file, value or name that the user can correct.
class InputError : public Error {
public:
    using Error::Error;

    // Where the fault lies, if that is known.
    std::string setting;  ///< A parameter, or another key of a scene or of a lesson's step.
    std::string column;   ///< A column that was asked for and is not there.
};

/// Runs `work`. An InputError from it gets that setting, unless it has one.
template <typename Work>
decltype(auto) forSetting(std::string_view setting, const Work& work) {
    try {
        return work();
    } catch (InputError& error) {
        if (error.setting.empty()) {
            error.setting = setting;
        }
        throw;
    }
}

/// Valid input whose answer does not fit in floating point.
class NumericalError : public Error {
public:
    explicit NumericalError(const std::string& message) : Error(message, ErrorCode::Numerical) {}
};

inline void refuseIf(bool faulty, std::string_view why, ErrorCode code = ErrorCode::Unsuitable) {
    if (faulty) {
        throw InputError(std::string(why), code);
    }
}

using Numbers = std::vector<double>;

/// Moves the items of `more` to the end of `items`.
template <typename Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
    items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

template <typename Item>
std::vector<Item> concatenated(std::vector<Item> first, std::vector<Item> second, std::vector<Item> third = {}) {
    append(first, std::move(second));
    append(first, std::move(third));
    return first;
}

template <typename Item>
void appendOnce(std::vector<Item>& items, const Item& item) {
    if (std::ranges::count(items, item) == 0) {
        items.push_back(item);
    }
}

/// What `function` makes of each item.
template <typename Range, typename Function>
auto transformed(const Range& items, const Function& function) {
    std::vector<std::decay_t<std::invoke_result_t<Function, decltype(*std::begin(items))>>> results;
    results.reserve(std::size(items));
    for (const auto& item : items) {
        results.push_back(std::invoke(function, item));
    }
    return results;
}

/// The items for which `wanted` holds.
template <typename Item, typename Test>
std::vector<Item> filtered(std::vector<Item> items, const Test& wanted) {
    std::erase_if(items, std::not_fn(wanted));
    return items;
}

/// The `name` of each item.
template <typename Range>
std::vector<std::string> namesOf(const Range& items) {
    return transformed(items, [](const auto& item) { return std::string(item.name); });
}

/// Throws InputError, with the nearest name, if no item has it. `kind` is what the message calls them.
template <typename Range>
const auto& findNamed(const Range& items, std::string_view name, std::string_view kind) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
    if (found == items.end()) {
        throw InputError(unknownName(kind, name, namesOf(items)), ErrorCode::UnknownName);
    }
    return *found;
}

/// Lets std::visit take one lambda for each alternative.
template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace credence
