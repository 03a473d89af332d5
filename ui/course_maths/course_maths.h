#pragma once

namespace credence {

/// Gives the built-in lessons the maths that the build has typeset for them.
void offerCourseMaths();

}  // namespace credence
