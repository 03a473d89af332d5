#include "ui/publish/animated_figure.h"

#include <QBuffer>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace credence {
namespace {

Sweep sweepFor(const Scene& scene, const FigureSettings& settings) {
    const Timeline& timeline = findLab(scene.lab).timeline;
    refuseIf(!settings.sweep && timeline.pace == 0 &&
                 (timeline.parameter.empty() || sweepsOf(scene).front().name != timeline.parameter),
             "Say what the animation sweeps, with --animate NAME=FROM:TO:FRAMES.");
    return settings.sweep ? *settings.sweep : sweepsOf(scene).front();
}

/// The %d or %03d in a file's name.
QRegularExpressionMatch frameNumberIn(const std::string& path) {
    static const QRegularExpression pattern(R"(%(0\d)?d(?=[^/]*$))");
    return pattern.match(QString::fromStdString(path));
}

std::string bytesOf(const QString& path) {
    QFile file(path);
    refuseIf(!file.open(QIODevice::ReadOnly), "A frame could not be read back from the temporary folder.",
             ErrorCode::File);
    return file.readAll().toStdString();
}

/// A page for each frame, as Beamer's overlays and the animate package take them.
class PdfPages final : public AnimatedFigure {
public:
    using AnimatedFigure::AnimatedFigure;

    std::string finish() override { return buffer_.data().toStdString(); }

private:
    void paintFrame(const Figure& figure) override {
        if (pages_ == 0) {
            buffer_.open(QIODevice::WriteOnly);
            figure.prepare(writer_);
            painter_.begin(&writer_);
        } else {
            writer_.newPage();
        }
        figure.paint(painter_);
        if (++pages_ == frameCount()) {
            painter_.end();
        }
    }

    QBuffer buffer_;
    QPdfWriter writer_{&buffer_};
    QPainter painter_;
    int pages_ = 0;
};

/// Keeps the frames in a temporary folder, so that an export that fails or is cancelled leaves nothing behind.
class FramesOnDisk : public AnimatedFigure {
public:
    using AnimatedFigure::AnimatedFigure;

protected:
    void encodePainted() override {
        constexpr int quickCompression = 70;
        if (!painted_.isNull()) {
            refuseIf(!folder_.isValid() || !std::exchange(painted_, {}).save(pathOf(++saved_), "PNG", quickCompression),
                     "A frame could not be written to the temporary folder.", ErrorCode::File);
        }
    }

    /// From 1.
    QString pathOf(int frame) const { return folder_.filePath(QString("%1.png").arg(frame)); }
    const QTemporaryDir& folder() const { return folder_; }

private:
    void paintFrame(const Figure& figure) override { painted_ = figure.image(); }

    QTemporaryDir folder_;
    QImage painted_;
    int saved_ = 0;
};

class NumberedFrames final : public FramesOnDisk {
public:
    using FramesOnDisk::FramesOnDisk;

    std::string finish() override {
        encodePainted();
        return {};
    }

    void save(const std::string& path) override {
        finish();
        throwIfCancelled();
        const QRegularExpressionMatch number = frameNumberIn(path);
        const auto nameOf = [&](int frame) {
            return QString::fromStdString(path).replace(
                number.capturedStart(), number.capturedLength(),
                QString::number(frame).rightJustified(number.captured(1).toInt(), '0'));
        };
        for (int frame = 1; frame <= frameCount(); ++frame) {
            writeAtomically(nameOf(frame).toStdString(), bytesOf(pathOf(frame)));
        }
        if (const QString next = nameOf(frameCount() + 1); QFile::exists(next)) {
            warnings.push_back(fmt::format("{} is left from an earlier export, and is no part of this one.",
                                           inQuotes(fileNameOf(next.toStdString()))));
        }
    }
};

class Mp4Film final : public FramesOnDisk {
public:
    Mp4Film(const Scene& scene, const FigureSettings& settings) : FramesOnDisk(scene, settings) {
        refuseIf(program_.isEmpty(),
                 "An MP4 needs the program ffmpeg. Install it, or export a GIF or numbered images.");
    }

    /// About six seconds long, and in the form that browsers and slide programs play: H.264 with even sides.
    std::string finish() override {
        encodePainted();
        const QString film = folder().filePath("film.mp4");
        QProcess ffmpeg;
        ffmpeg.setWorkingDirectory(folder().path());
        ffmpeg.start(program_,
                     {"-nostdin", "-loglevel", "error", "-framerate",
                      QString::number(std::clamp(frameCount() / 6, 2, 30)), "-i", "%d.png", "-vf",
                      "scale=trunc(iw/2)*2:trunc(ih/2)*2", "-pix_fmt", "yuv420p", "-movflags", "+faststart", film});
        while (ffmpeg.state() != QProcess::NotRunning && !ffmpeg.waitForFinished(100)) {
            throwIfCancelled();
        }
        refuseIf(
            ffmpeg.exitStatus() != QProcess::NormalExit || ffmpeg.exitCode() != 0 || !QFile::exists(film),
            "ffmpeg could not make the MP4: " + ffmpeg.readAllStandardError().simplified().left(300).toStdString());
        return bytesOf(film);
    }

private:
    QString program_ = QStandardPaths::findExecutable("ffmpeg");
};

}  // namespace

AnimatedFigure::AnimatedFigure(const Scene& scene, FigureSettings settings)
    : scene_(scene), animation_(scene, sweepFor(scene, settings)), settings_(std::move(settings)) {}

void AnimatedFigure::compute(int piece) {
    encodePainted();
    reports_ = piece == 0 ? animation_.prepare() : std::vector{animation_.frame(piece - 1)};
}

void AnimatedFigure::paint(int piece) {
    for (const Report& report : reports_) {
        if (piece == 0) {
            append(samples_, report.panels);
        }
        Figure figure = settings_.figure(report.panels, scene_);
        figure.otherFrames = samples_;
        if (piece == 0) {
            warnings = figure.warnings(true);
            paintSample(figure);
        } else {
            paintFrame(figure);
        }
    }
}

bool isAnimation(const std::string& path, const FigureSettings& settings) {
    const std::string extension = extensionOf(path);
    return extension == "gif" || extension == "mp4" ||
           (settings.sweep && (extension == "pdf" || (extension == "png" && frameNumberIn(path).hasMatch())));
}

std::shared_ptr<Production> animationProduction(const std::string& path, const Scene& scene,
                                                const FigureSettings& settings) {
    if (extensionOf(path) == "pdf") {
        return std::make_shared<PdfPages>(scene, settings);
    }
    settings.checkFrames(Animation(scene, sweepFor(scene, settings)).frameCount());
    if (extensionOf(path) == "mp4") {
        return std::make_shared<Mp4Film>(scene, settings);
    }
    return extensionOf(path) == "png" ? std::make_shared<NumberedFrames>(scene, settings)
                                      : gifProduction(scene, settings);
}

}  // namespace credence
