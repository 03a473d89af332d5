#include "core/base/typesetting.h"

#include <mutex>

#include "core/base/json.h"

namespace credence {
namespace {

Typesetter installedTypesetter;

Json typesetterAnswer(const std::string& tex, const std::string& macros, bool wantsSvg) {
    constexpr std::size_t longest = 5000;
    refuseIf(!hasTypesetter(), "This page has no typesetter, since it was exported without any maths in its labels.");
    refuseIf(tex.size() > longest, "The limit of a formula is 5,000 characters.", ErrorCode::PastLimit);
    const Json request{{"tex", tex}, {"macros", macros}, {"wantsSvg", wantsSvg}};
    Json answer =
        Json::parse(installedTypesetter(request.dump(-1, ' ', false, Json::error_handler_t::replace)), nullptr, false);
    refuseIf(!answer.is_object(), "This maths cannot be typeset: it is too large or too deeply nested.",
             ErrorCode::PastLimit);
    if (answer.contains("fault")) {
        throw InputError(fmt::format("This maths cannot be typeset: {}.", answer["fault"].get<std::string>()),
                         ErrorCode::Syntax);
    }
    return answer;
}

MathsOutlines typesetInLine(const std::string& tex) {
    constexpr double pointsPerEm = 10;
    try {
        const Json answer = typesetterAnswer("\\textstyle " + tex, "", false);
        MathsOutlines outlines{answer["width"].get<double>() / pointsPerEm,
                               answer["shapes"].get<decltype(MathsOutlines::shapes)>()};
        for (auto& shape : outlines.shapes) {
            for (MathsOutlines::Contour& contour : shape) {
                std::ranges::for_each(contour,
                                      [](auto& point) { point = {point[0] / pointsPerEm, point[1] / pointsPerEm}; });
            }
        }
        return outlines;
    } catch (const InputError& error) {
        return {.fault = error.what()};
    }
}

}  // namespace

void setTypesetter(Typesetter typesetter) {
    installedTypesetter = std::move(typesetter);
}

bool hasTypesetter() {
    return installedTypesetter != nullptr;
}

std::string typesetAsPicture(const std::string& tex, const std::string& macros) {
    return typesetterAnswer(tex, macros, true)["picture"].get<std::string>();
}

std::shared_ptr<const MathsOutlines> mathsOutlinesOf(const std::string& tex) {
    constexpr std::size_t mostRemembered = 1000;
    static std::map<std::string, std::shared_ptr<const MathsOutlines>> known;
    static std::mutex guard;
    if (const std::scoped_lock lock(guard); known.contains(tex)) {
        return known.at(tex);
    }
    auto outlines = std::make_shared<const MathsOutlines>(typesetInLine(tex));
    const std::scoped_lock lock(guard);
    if (known.size() > mostRemembered) {
        known.clear();
    }
    return known[tex] = outlines;
}

}  // namespace credence
