#pragma once

#include <nlohmann/json.hpp>

#include "core/report/report.h"
#include "core/scene/param_spec.h"
#include "core/scene/scene.h"

namespace credence {

using Json = nlohmann::ordered_json;

/// Whole-number parameters are JSON integers.
Json toJson(const Value& value, ParamKind kind);
Json toJson(const ParamSpec& spec);
/// An infinite result is the string "inf" or "-inf".
Json toJson(const Results& results);

std::string jsonText(const Json& json);

}  // namespace credence
