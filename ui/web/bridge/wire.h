#pragma once

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "core/course/printed_step.h"
#include "core/live/computation.h"
#include "core/report/members.h"

namespace credence {

// Values as bytes, between the page and its workers. Both ends are the same program, so the bytes need no version.

CREDENCE_MEMBERS(PictureSet, shape, values, labels, classes, hasMasks, testCount, sourceBits)
CREDENCE_MEMBERS(Dataset, inputs, target, frame, source, rowNames, testRows, picture, errors, pictures)
CREDENCE_MEMBERS(Variation, name, values)
CREDENCE_MEMBERS(FigureStyle, panel, across, down, labels, legend, logX, logY, font, style)
CREDENCE_MEMBERS(View, zooms, panels, hiddenLayers, focus, phase, figure)
CREDENCE_MEMBERS(Scene, lab, parameters, data, view, pinned)
CREDENCE_MEMBERS(Job, number, scene, expressions, restart)
CREDENCE_MEMBERS(ComputedStep, scene, report)
CREDENCE_MEMBERS(Learned, values, notices)
CREDENCE_MEMBERS(Outcome, job, report, learned, error)

/// How cereal reads and writes one of our structs: as its bytes if it is plain, and otherwise member by member.
template <typename Archive, typename Struct>
    requires(HasMembers<Struct> ||
             (std::is_aggregate_v<Struct> && std::is_trivially_copyable_v<Struct> && !std::ranges::range<Struct>))
void serialize(Archive& archive, Struct& value) {
    if constexpr (std::is_trivially_copyable_v<Struct>) {
        archive(cereal::binary_data(&value, sizeof(Struct)));
    } else {
        eachMember(std::type_identity<Struct>(), value, [&](const char* /*name*/, auto& member) { archive(member); });
    }
}

template <typename Value>
std::string toWire(const Value& value) {
    std::ostringstream bytes;
    cereal::BinaryOutputArchive{bytes}(value);
    return std::move(bytes).str();
}

template <typename Value>
Value fromWire(std::string_view bytes) {
    std::istringstream stream{std::string(bytes)};
    Value value{};
    cereal::BinaryInputArchive{stream}(value);
    return value;
}

/// A job for a worker. Its scene has no data if the worker has them already.
struct SentJob {
    Job job;
    bool keepsData = false;
};
CREDENCE_MEMBERS(SentJob, job, keepsData)

}  // namespace credence
