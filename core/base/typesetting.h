#pragma once

#include "core/base/basics.h"

namespace credence {

// MathJax typesets all the maths. Each front end runs ui/maths/typesetter.ts, and hands it to core as this function.

/// From a request as JSON to the answer as JSON. It may be called from any thread.
using Typesetter = std::function<std::string(const std::string& request)>;
/// A front end calls this once, as it starts. A web page that shows no typed maths has none.
void setTypesetter(Typesetter typesetter);
bool hasTypesetter();

/// A formula as packed SVG, in points at a size of 10 and with its baseline at y = 0. \term{N}{…} becomes the group
/// "termN", and \value{N}{…} the rectangle "valueN". Throws InputError with MathJax's complaint.
std::string typesetAsPicture(const std::string& tex, const std::string& macros);

/// Maths within a line of text, in multiples of its type's size, from the start of its baseline.
struct MathsOutlines {
    using Contour = std::vector<std::array<double, 2>>;

    double width = 0;
    std::vector<std::vector<Contour>> shapes;
    std::string fault;  ///< If there is one, it could not be typeset.
};

/// The answers are remembered, since plots measure the same labels for every frame.
std::shared_ptr<const MathsOutlines> mathsOutlinesOf(const std::string& tex);

}  // namespace credence
