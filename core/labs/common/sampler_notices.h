#pragma once

#include "core/inference/sampling/diagnostics.h"
#include "core/labs/lab.h"

namespace credence {

/// Both are empty if the chains look sound. The alarm is a few words for the plot; the notice gives the figure.
std::string samplerAlarm(const Mixing& mixing, double divergentShare);
std::string samplerNotice(const Mixing& mixing, double divergentShare);

std::vector<Metric> mixingMetrics(const Mixing& mixing);

}  // namespace credence
