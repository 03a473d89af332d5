#pragma once

#include "ui/publish/figure_settings.h"
#include "ui/publish/production.h"

namespace credence {

/// The frames of a sweep, on their way into a file. The first piece fixes the axes, and each of the others is a frame.
class AnimatedFigure : public Production {
public:
    /// Throws InputError if the settings' sweep does not suit the scene, or if they have none and the lab has no
    /// timeline.
    AnimatedFigure(const Scene& scene, FigureSettings settings);

    int pieceCount() const final { return 1 + animation_.frameCount(); }
    void compute(int piece) final;
    void paint(int piece) final;

protected:
    int frameCount() const { return animation_.frameCount(); }

    /// The first, the middle and the last picture, before any frame. On the thread that draws.
    virtual void paintSample(const Figure& /*figure*/) {}
    virtual void paintFrame(const Figure& figure) = 0;
    /// The slow part of what was last painted, on any thread. After the last frame, finish() must do it.
    virtual void encodePainted() {}

private:
    Scene scene_;
    Animation animation_;
    FigureSettings settings_;
    std::vector<Report> reports_;
    std::vector<Panel> samples_;
};

std::shared_ptr<Production> gifProduction(const Scene& scene, const FigureSettings& settings);
/// A GIF, an MP4, a PDF with a page for each frame, or numbered PNGs, by the path.
std::shared_ptr<Production> animationProduction(const std::string& path, const Scene& scene,
                                                const FigureSettings& settings);
/// Whether the path and the settings ask for one of those.
bool isAnimation(const std::string& path, const FigureSettings& settings);

}  // namespace credence
