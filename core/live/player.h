#pragma once

#include "core/live/live_scene.h"

namespace credence {

/// What the transport bar's buttons and slider do in one kind of lab.
class Player {
public:
    struct State {
        double position = 0;
        double length = 0;
        bool playing = false;
        bool goesBack = false;
        bool shuffles = false;
        std::string sliderLabel;  ///< Empty if the slider is the position.
        int sliderPosition = 0;
        int sliderLength = 0;
    };

    Player(Workspace& workspace, LiveScene& live) : workspace_(workspace), live_(live) {}
    virtual ~Player() = default;

    virtual State state() const = 0;
    virtual void togglePlaying() = 0;
    /// By one either way, or by infinity to an end.
    virtual void move(double steps) = 0;
    virtual void slideTo(int position) = 0;

    /// How often tick() is to be called, in milliseconds; 0 for never.
    virtual int beat() const { return 0; }
    virtual void tick() {}

protected:
    Workspace& workspace_;
    LiveScene& live_;
};

/// Null in a lab with neither a timeline nor training.
std::unique_ptr<Player> playerFor(Workspace& workspace, LiveScene& live);

}  // namespace credence
