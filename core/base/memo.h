#pragma once

#include "core/base/value.h"

namespace credence {

/// A value that is made again only when its key changes.
template <typename Key, typename Value>
class Memo {
public:
    template <typename Make>
    Value& operator()(const Key& key, const Make& make) {
        if (!holds(key)) {
            entry_.emplace(key, make());
        }
        return entry_->second;
    }

    bool holds(const Key& key) const { return entry_ && entry_->first == key; }

private:
    std::optional<std::pair<Key, Value>> entry_;
};

}  // namespace credence
