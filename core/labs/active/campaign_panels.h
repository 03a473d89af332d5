#pragma once

#include "core/labs/active/campaign.h"

namespace credence {

/// The fit after the scene's number of choices: a curve for one numeric input, and otherwise predicted against true.
Panel campaignFitPanel(const Scene& scene, Campaign& campaign);
/// What each candidate is worth, with the next choice ringed.
Panel acquisitionPanel(const Scene& scene, Campaign& campaign);

}  // namespace credence
