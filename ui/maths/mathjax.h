#pragma once

#include <string>

namespace credence {

/// Gives core its typesetter, which starts when it is first needed.
void useMathJax();

/// The typesetter as a script, for a web page. It defines `credenceMaths.typeset`.
std::string typesetterScript();

}  // namespace credence
