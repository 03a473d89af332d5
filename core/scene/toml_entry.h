#pragma once

#include <toml++/toml.h>

#include "core/base/interval.h"
#include "core/base/value.h"

namespace credence {

/// A fault at a line of a TOML file.
class LineError : public InputError {
public:
    LineError(std::size_t line, std::string_view why, ErrorCode kind = ErrorCode::InvalidValue)
        : InputError(fmt::format("line {}: {}", line, why), kind), reason(why) {}

    std::string reason;
};

[[noreturn]] inline void refuse(const toml::node& node, std::string_view why) {
    throw LineError(node.source().begin.line, why);
}

/// A node with the key that it stands under, for messages.
struct Entry {
    const toml::node& node;
    std::string_view key;

    [[noreturn]] void expected(std::string_view what) const {
        refuse(node, fmt::format("{} must be {}.", inQuotes(key), what));
    }

    double number() const {
        if (!node.is_number()) {
            expected("a number");
        }
        return node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
    }

    bool flag() const {
        if (!node.is_boolean()) {
            expected("true or false");
        }
        return node.as_boolean()->get();
    }

    std::string text() const {
        if (!node.is_string()) {
            expected("text in quotes");
        }
        return node.as_string()->get();
    }

    std::vector<Entry> items() const {
        if (!node.is_array()) {
            expected("a list in square brackets");
        }
        return transformed(*node.as_array(), [&](const toml::node& item) -> Entry { return {item, key}; });
    }

    Numbers numbers() const {
        return transformed(items(), [&](const Entry& item) { return item.number(); });
    }

    std::vector<std::string> texts() const {
        return transformed(items(), [&](const Entry& item) { return item.text(); });
    }

    Interval range() const {
        const Numbers ends = numbers();
        if (ends.size() != 2 || !Interval{ends[0], ends[1]}.drawable()) {
            expected("two numbers, the lower first");
        }
        return {ends[0], ends[1]};
    }

    /// With `known` keys, any other is refused.
    std::map<std::string, Entry> fields(const std::vector<std::string>& known = {}) const {
        if (!node.is_table()) {
            expected("a table");
        }
        std::map<std::string, Entry> result;
        for (const auto& [name, value] : *node.as_table()) {
            if (!known.empty() && std::ranges::count(known, name.str()) == 0) {
                refuse(value, unknownName("key", name.str(), known));
            }
            result.emplace(name.str(), Entry{value, name.str()});
        }
        return result;
    }

    Value value() const {
        if (node.is_boolean()) {
            return flag();
        }
        if (node.is_string()) {
            return text();
        }
        return node.is_array() ? Value(numbers()) : Value(number());
    }
};

}  // namespace credence
