#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace credence {

using Numbers = std::vector<double>;

/// A parameter's value. Whole numbers are doubles too.
using Value = std::variant<bool, double, std::string, Numbers>;
using Parameters = std::map<std::string, Value, std::less<>>;

/// Lets std::visit take one lambda for each alternative.
template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace credence
