#pragma once

#include "core/scene/scene.h"

namespace credence {

/// `before` with the given values, and with all that follows from them: data, adapted defaults and dependent limits.
/// `data`, if given, replaces whatever the parameters would generate. Throws InputError for a value that is not
/// allowed.
Scene revised(const Scene& before, Parameters given, std::shared_ptr<const Dataset> data = nullptr);

}  // namespace credence
