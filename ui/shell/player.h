#pragma once

#include <QTimer>

#include "ui/document/live_report.h"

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

/// Steps the lab's timeline parameter, by ordinary edits.
class TimelinePlayer final : public Player {
public:
    TimelinePlayer(Document& document, LiveReport& live);

    State state() const override;
    void togglePlaying() override;
    void move(double steps) override;
    void slideTo(int position) override;

private:
    void setPosition(double position, const std::string& series);
    void tick();

    QTimer clock_;
};

/// Pauses, steps and paces training, none of which changes the scene.
class TrainingPlayer final : public Player {
    Q_OBJECT

public:
    TrainingPlayer(Document& document, LiveReport& live);

    State state() const override;
    void togglePlaying() override;
    void move(double steps) override;
    void slideTo(int position) override;

private:
    bool finished() const { return live_.report() && live_.report()->complete; }
};

}  // namespace credence
