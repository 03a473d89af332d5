#pragma once

#include "core/base/cancellation.h"
#include "core/scene/scene.h"

namespace credence {

/// Whether the way from one scene to the other can be shown: the same lab, on the same scale, and quick to fit.
bool canBlend(const Scene& from, const Scene& to);

/// `to`, with its numbers and zooms only part of the way from `from`, as their sliders would move.
Scene blended(const Scene& from, const Scene& to, double share);

/// A picture on its way to a new scene.
class Glide {
public:
    void start(Scene from, Moment now);
    void stop() { began_.reset(); }
    bool isMoving() const { return began_.has_value(); }
    /// The scene to show now; nothing once it has arrived.
    std::optional<Scene> towards(const Scene& to, Moment now);

private:
    static constexpr std::chrono::milliseconds duration{700};

    Scene from_;
    std::optional<Moment> began_;
};

}  // namespace credence
