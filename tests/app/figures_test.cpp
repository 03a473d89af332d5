// Styles, labels with maths, and animations, through the command line.

#include <QDir>
#include <QImage>

#include "support/checks.h"
#include "support/command_line.h"

using namespace credence;

class FiguresTest : public Test, CommandLine {
    Q_OBJECT

    int pixelsOfColour(const QString& name, QRgb colour) const {
        const QImage image = QImage(folder_.filePath(name)).convertToFormat(QImage::Format_RGB32);
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
        return static_cast<int>(std::count(pixels, pixels + qsizetype{image.width()} * image.height(), colour));
    }

private slots:
    void stylesChangeThePixels() {
        const QString figure = "export gp --panel prediction --size 800x500 --style colour.mean=#ff00ff ";
        const QRgb magenta = qRgb(255, 0, 255);
        QCOMPARE(run(figure + "--style line-width=3 -o thin.png").status, 0);
        QCOMPARE(run(figure + "--style line-width=6 -o wide.png").status, 0);
        QCOMPARE(run(figure + "--style line-width=6 --style dashes.mean=2,6 -o dashed.png").status, 0);
        const int wide = pixelsOfColour("wide.png", magenta);
        QVERIFY(pixelsOfColour("thin.png", magenta) > 1000 && wide > 1.8 * pixelsOfColour("thin.png", magenta));
        QVERIFY(pixelsOfColour("dashed.png", magenta) < 0.6 * wide);
        run(figure + "--style grid=off -o bare.png");
        const QRgb grid = qRgb(0xec, 0xee, 0xf2);
        QVERIFY(pixelsOfColour("thin.png", grid) > 1000 && pixelsOfColour("bare.png", grid) < 50);
    }

    void aStyleIsSavedAndGivesItsTicks() {
        QCOMPARE(run("export gp --panel prediction --style x-ticks=0,0.375 --style y-ticks=none --style frame=box -o "
                     "styled.credence")
                     .status,
                 0);
        QCOMPARE(run("export styled.credence --no-scene -o styled.svg").status, 0);
        QVERIFY(contentOf("styled.svg").contains("0.375") && !contentOf("styled.svg").contains("−1<"));
        QCOMPARE(run("export styled.credence -o styled.py").status, 0);
        QVERIFY(contentOf("styled.py").contains("set_yticks([])"));
    }

    void faultsNameTheirCause() {
        for (const auto& [options, cause] : std::map<QString, QString>{{"--style gird=off", "'grid'"},
                                                                       {"--style grid=maybe", "on or off"},
                                                                       {"--style colour.maen=red", "'mean'"},
                                                                       {"--style colour.mean=#12", "#0072b2"},
                                                                       {"--style x-ticks=2,1", "rising"},
                                                                       {"--x-label $\\nonsense$", "\\nonsense"},
                                                                       {"--animate seen=1:3:3", "frame-%03d.png"}}) {
            const auto result = run("export gp " + options + " -o bad.png");
            QVERIFY2(result.status == 2 && result.error.contains(cause), qPrintable(result.error));
        }
    }

    void dollarSignsAreMathsUnlessTheyArePrices() {
        QCOMPARE(
            run(R"(export gp --panel prediction --no-scene --x-label $q$ --y-label $5-$10 --title $\frac{\mathbf{w}}{\mathcal{N}}$ -o labels.svg)")
                .status,
            0);
        const QString svg = contentOf("labels.svg");
        QVERIFY(svg.contains("$5-$10") && svg.count('$') == 2 && !svg.contains("frac"));
    }

    void anAnimationHasAPageOrAFileOrAFrameForEachValue() {
        const QString sweep = "export gp --panel prediction --animate seen=1:4:4 --size 401x301 -o ";
        QCOMPARE(run(sweep + "pages.pdf").status, 0);
        QVERIFY(outputOf("pdfinfo", {"pages.pdf"}).simplified().contains("Pages: 4"));
        QCOMPARE(run(sweep + "frame-%03d.png").status, 0);
        QCOMPARE(QDir(folder_.path()).entryList({"frame-*"}).join(' '),
                 "frame-001.png frame-002.png frame-003.png frame-004.png");
        QVERIFY(QImage(folder_.filePath("frame-001.png")) != QImage(folder_.filePath("frame-004.png")));
        QCOMPARE(run(sweep + "film.mp4").status, 0);
        QCOMPARE(outputOf("ffprobe", {"-v", "error", "-show_entries", "stream=width,height,nb_frames", "-of", "csv=p=0",
                                      "film.mp4"})
                     .trimmed(),
                 "400,300,4");
    }
};

QTEST_GUILESS_MAIN(FiguresTest)
#include "figures_test.moc"
