#pragma once

#include "core/base/json.h"
#include "core/scene/param_spec.h"

namespace credence {

/// Whole-number parameters are JSON integers.
Json toJson(const Value& value, ParamKind kind);
Json toJson(const ParamSpec& spec);

}  // namespace credence
