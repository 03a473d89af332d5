#pragma once

#include "ui/document/live_report.h"
#include "ui/style/qt.h"

namespace credence {

/// What the transport bar's buttons and slider do in one kind of lab.
class Player : public QObject {
    Q_OBJECT

public:
    struct State {
        double position = 0;
        double length = 0;
        bool playing = false;
        bool goesBack = false;
        bool shuffles = false;
        QString sliderLabel;  ///< Empty if the slider is the position.
        int sliderPosition = 0;
        int sliderLength = 0;
    };

    Player(Document& document, LiveReport& live) : document_(document), live_(live) {}

    virtual State state() const = 0;
    virtual void togglePlaying() = 0;
    /// By one either way, or by infinity to an end.
    virtual void move(double steps) = 0;
    virtual void slideTo(int position) = 0;

signals:
    void changed();

protected:
    Document& document_;
    LiveReport& live_;
};

/// Null in a lab with neither a timeline nor training.
std::unique_ptr<Player> playerFor(Document& document, LiveReport& live);

}  // namespace credence
