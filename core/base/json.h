#pragma once

#include <nlohmann/json.hpp>

#include "core/base/basics.h"

namespace credence {

using Json = nlohmann::ordered_json;

inline std::string jsonText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace credence
