#include "core/math/band_check.h"

#include <QTest>

#include "support/matrices.h"

using namespace credence;

namespace {

QString verdictOn(const Vector& residuals) {
    const Vector x = Vector::LinSpaced(residuals.size(), 0, 1);
    return QString::fromStdString(bandContradiction(residuals, x).value_or(""));
}

}  // namespace

class BandCheckTest : public Test {
    Q_OBJECT

private slots:
    void aRightModelIsSeldomContradicted() {
        int alarms = 0;
        for (const Index rows : {1, 2, 5, 12, 40, 150, 1000}) {
            for (std::uint64_t seed = 0; seed < 300; ++seed) {
                alarms += verdictOn(normalMatrix(rows, 1, seed)).isEmpty() ? 0 : 1;
            }
        }
        QVERIFY(alarms <= 10);
    }

    void eachFaultHasItsSentence() {
        const Vector right = normalMatrix(400, 1, 1);
        QVERIFY(verdictOn(2 * right).contains("too narrow"));
        QVERIFY(verdictOn(0.3 * right).contains("twice as wide"));
        const Vector wave = Vector::LinSpaced(400, 0, 60).array().sin();
        QVERIFY(verdictOn(0.6 * right + 1.1 * wave).contains("misses a pattern"));
        Vector growing = 0.6 * right;
        growing.tail(100) *= 2.8;
        QVERIFY(verdictOn(growing).contains("of left-out rows in the last quarter"));
        Vector calmStart = right;
        calmStart.head(100) *= 0.1;
        QVERIFY(verdictOn(calmStart).contains("as wide as the errors in the first quarter"));
    }

    void theShareIsCounted() {
        Vector residuals = Vector::Ones(100);
        residuals.head(30).setConstant(-2.5);
        QVERIFY(QString::fromStdString(bandContradiction(residuals).value()).contains("70%"));
    }
};

QTEST_APPLESS_MAIN(BandCheckTest)
#include "band_check_test.moc"
