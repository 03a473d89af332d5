#pragma once

#include "core/engine/pipeline.h"

namespace credence {

inline constexpr int maxFrames = 1000;

/// What changes from frame to frame.
struct Sweep {
    static constexpr auto training = "training";

    std::string name;  ///< A numeric parameter, or `training` for the steps done.
    double from = 0;
    double to = 0;
    int frames = 0;

    /// From NAME=FROM:TO:FRAMES. An end may be a date or a duration if the scene's parameter takes one. Throws
    /// InputError.
    static Sweep parse(std::string_view text, const Scene& scene);
};

/// Over their whole ranges: first the lab's training or timeline, and then each slider.
std::vector<Sweep> sweepsOf(const Scene& scene);

/// The reports of a sweep, on axes that stay put.
class Animation {
public:
    /// Throws InputError if the sweep does not suit the scene. It computes nothing yet.
    Animation(Scene scene, Sweep sweep);

    int frameCount() const { return sweep_.frames; }
    /// Fixes the axes, and gives the first, middle and last pictures. Call it once, before any frame.
    std::vector<Report> prepare();
    /// In increasing order.
    Report frame(int index);

private:
    double valueAt(int index) const;
    Scene sceneAt(int index) const;

    Scene scene_;
    Sweep sweep_;
    Pipeline pipeline_;
};

}  // namespace credence
