#pragma once

#include "core/base/json.h"
#include "core/report/report.h"

namespace credence {

// Keys are the members' names, and enumerations are words. An infinite number is "inf" or "-inf", and a gap is null.

Json toJson(const Results& results);
Json toJson(const Report& report);
/// Throws InputError unless it has the form that toJson() writes.
Report reportFromJson(const Json& json);

}  // namespace credence
