#include "ui/publish/animated_figure.h"

extern "C" {
#include <gif_lib.h>
}

#include <libimagequant.h>

namespace credence {

namespace {

/// Frames in one palette, which keeps flat colours from flickering and lets a frame hold only what changed.
class GifEncoder {
public:
    /// The palette comes from the samples, which may be smaller than the frames.
    GifEncoder(const std::vector<QImage>& samples, QSize size) {
        liq_set_speed(options_.get(), 8);
        const Owned<liq_histogram> histogram(liq_histogram_create(options_.get()), liq_histogram_destroy);
        const QColor paper = samples.front().pixelColor(0, 0);
        liq_histogram_add_fixed_color(
            histogram.get(), {std::uint8_t(paper.red()), std::uint8_t(paper.green()), std::uint8_t(paper.blue()), 255},
            0);
        liq_set_max_colors(options_.get(), unchanged);
        for (const QImage& sample : samples) {
            withPixels(sample, [&](liq_image* pixels) {
                return liq_histogram_add_image(histogram.get(), options_.get(), pixels);
            });
        }
        liq_result* result = nullptr;
        check(liq_histogram_quantize(histogram.get(), options_.get(), &result) == LIQ_OK);
        const Owned<liq_result> palette(result, liq_result_destroy);
        const liq_palette* colours = liq_get_palette(result);
        std::array<GifColorType, 256> rgb{};
        for (const liq_color& colour : std::span(colours->entries, colours->count)) {
            rgb.at(table_.size()) = {colour.r, colour.g, colour.b};
            table_ << qRgb(colour.r, colour.g, colour.b);
        }
        const auto write = [](GifFileType* gif, const GifByteType* data, int size) {
            static_cast<std::string*>(gif->UserData)->append(data, data + size);
            return size;
        };
        gif_.reset(EGifOpen(&bytes_, write, nullptr));
        check(gif_ != nullptr);
        EGifSetGifVersion(gif_.get(), true);
        const ColorMapObject map{.ColorCount = 256, .BitsPerPixel = 8, .Colors = rgb.data()};
        constexpr std::string_view application = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> loopForever{1, 0, 0};
        check(EGifPutScreenDesc(gif_.get(), size.width(), size.height(), 8, 0, &map) == GIF_OK);
        EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE);
        EGifPutExtensionBlock(gif_.get(), application.size(), application.data());
        EGifPutExtensionBlock(gif_.get(), loopForever.size(), loopForever.data());
        EGifPutExtensionTrailer(gif_.get());
    }

    void add(const QImage& image, int centiseconds) {
        const QImage indexed = image.convertToFormat(QImage::Format_Indexed8, table_, Qt::ThresholdDither);
        const GraphicsControlBlock control{
            .DisposalMode = DISPOSE_DO_NOT, .DelayTime = centiseconds, .TransparentColor = unchanged};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data());
        check(EGifPutImageDesc(gif_.get(), 0, 0, indexed.width(), indexed.height(), false, nullptr) == GIF_OK);
        std::vector<GifPixelType> line(indexed.width());
        for (int row = 0; row < indexed.height(); ++row) {
            const uchar* const now = indexed.scanLine(row);
            const uchar* const before = last_.isNull() ? nullptr : last_.constScanLine(row);
            for (int i = 0; i < indexed.width(); ++i) {
                line[i] = before != nullptr && before[i] == now[i] ? unchanged : now[i];
            }
            check(EGifPutLine(gif_.get(), line.data(), indexed.width()) == GIF_OK);
        }
        last_ = indexed;
    }

    std::string finish() {
        check(EGifCloseFile(gif_.release(), nullptr) == GIF_OK);
        return std::move(bytes_);
    }

private:
    /// The index that is left out of the palette, to be transparent.
    static constexpr GifPixelType unchanged = 255;

    template <typename Handle>
    using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

    static void check(bool succeeded) {
        if (!succeeded) {
            throw InputError("There is not enough memory for a GIF of that size.");
        }
    }

    void withPixels(const QImage& image, const std::function<liq_error(liq_image*)>& use) const {
        const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
        const Owned<liq_image> pixels(
            liq_image_create_rgba(options_.get(), rgba.constBits(), rgba.width(), rgba.height(), 0), liq_image_destroy);
        check(pixels != nullptr && use(pixels.get()) == LIQ_OK);
    }

    Owned<liq_attr> options_{liq_attr_create(), liq_attr_destroy};

    QImage last_;
    QList<QRgb> table_;
    std::string bytes_;
    Owned<GifFileType> gif_{nullptr, [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }};
};

/// The samples make the palette.
class GifProduction final : public AnimatedFigure {
public:
    using AnimatedFigure::AnimatedFigure;

    std::string finish() override {
        constexpr int restOnLastFrame = 150;
        encoder_.value().add(painted_.front(), restOnLastFrame);
        return encoder_.value().finish();
    }

private:
    void paintSample(const Figure& figure) override {
        constexpr double sampleSide = 2000;
        size_ = (figure.size * figure.pixelRatio).toSize();
        Figure smaller = figure;
        smaller.pixelRatio =
            std::min(figure.pixelRatio, sampleSide / std::max(figure.size.width(), figure.size.height()));
        painted_.push_back(smaller.image());
    }

    void paintFrame(const Figure& figure) override { painted_.push_back(figure.image()); }

    void encodePainted() override {
        if (painted_.empty()) {
            return;
        }
        if (encoder_) {
            encoder_->add(painted_.front(), std::clamp(600 / frameCount(), 4, 50));  // about six seconds in all
        } else {
            encoder_.emplace(painted_, size_);
        }
        painted_.clear();
    }

    QSize size_;
    std::vector<QImage> painted_;
    std::optional<GifEncoder> encoder_;
};

}  // namespace

std::shared_ptr<Production> gifProduction(const Scene& scene, const FigureSettings& settings) {
    return std::make_shared<GifProduction>(scene, settings);
}

}  // namespace credence
