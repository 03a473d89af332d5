#include "core/math/scores.h"

#include <QTest>

#include <rapidcheck.h>

#include "support/checks.h"

using namespace credence;

class ScoresTest : public Test {
    Q_OBJECT

private slots:
    void aucCountsATieAsAHalf() {
        // Of the six pairs, four are won and one is tied.
        QCOMPARE(areaUnderRoc({0.9, 0.5, 0.3}, {0.5, 0.1}), 4.5 / 6);
        QCOMPARE(areaUnderRoc({1, 1}, {1, 1, 1}), 0.5);
        const RocCurve curve({0.9, 0.5, 0.3}, {0.5, 0.1});
        QVERIFY(near(curve.falseAlarms, {0, 0, 0.5, 0.5, 1}, 1e-15));
        QVERIFY(near(curve.hits, {0, 1.0 / 3, 2.0 / 3, 1, 1}, 1e-15));
    }

    void aucEqualsACountOfPairs() {
        QVERIFY(rc::check([] {
            const auto scores =
                rc::gen::nonEmpty(rc::gen::container<Numbers>(rc::gen::cast<double>(rc::gen::inRange(0, 6))));
            const Numbers positives = *scores;
            const Numbers negatives = *scores;
            double wins = 0;
            for (const double positive : positives) {
                for (const double negative : negatives) {
                    wins += positive == negative ? 0.5 : static_cast<double>(positive > negative);
                }
            }
            RC_ASSERT(near(areaUnderRoc(positives, negatives),
                           wins / static_cast<double>(positives.size() * negatives.size()), 1e-12));
        }));
    }

    void calibrationErrorOfAWorkedCase() {
        // (0.5, 0.6] holds two cases, one right; (0.9, 1] holds three, two right.
        const Reliability bins({0.55, 0.6, 0.95, 1, 0.95}, {1, 0, 1, 1, 0});
        QVERIFY(near(bins.share, {0.4, 0.6}, 1e-15));
        QVERIFY(near(bins.error(), 0.4 * 0.075 + 0.6 * (2.9 - 2) / 3, 1e-14));
        // A bin holds its upper edge, also where ten times that edge rounds upwards.
        QCOMPARE(Reliability({0.25, 0.3, 0.65, 0.7}, {1, 1, 1, 1}).share.size(), 2);
    }

    void conformalRanksOfWorkedCases() {
        QCOMPARE(conformalQuantile({5, 1, 4, 2, 3, 9, 8, 7, 6}, 0.8), 8.0);
        QCOMPARE(conformalQuantile({5, 1, 4, 2, 3, 9, 8, 7, 6}, 0.81), 9.0);
        QCOMPARE(conformalQuantile({2, 2, 1, 2, 7}, 0.5), 2.0);
        QCOMPARE(conformalQuantile(evenGrid({1, 19}, 19), 0.95), 19.0);
        QVERIFY(std::isinf(conformalQuantile(evenGrid({1, 18}, 18), 0.95)));
    }

    void aConformalLimitCoversAtLeastItsLevel() {
        QVERIFY(rc::check([] {
            const Numbers scores =
                *rc::gen::nonEmpty(rc::gen::container<Numbers>(rc::gen::cast<double>(rc::gen::inRange(0, 30))));
            const int percent = *rc::gen::inRange(50, 100);
            std::size_t covered = 0;
            for (std::size_t i = 0; i < scores.size(); ++i) {
                Numbers others = scores;
                others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
                covered += scores[i] <= conformalQuantile(others, percent / 100.0) ? 1 : 0;
            }
            RC_ASSERT(100 * covered >= percent * scores.size());
        }));
    }

    void equallyDoubtfulCasesAreRetainedInEqualParts() {
        const Numbers shares{0.25, 0.5, 0.75, 1};
        const Numbers expected{1, 0.75, 2.0 / 3, 0.5};
        QVERIFY(near(retainedMeans({0, 1, 1, 2}, {1, 1, 0, 0}, shares), expected, 1e-14));
        QVERIFY(near(retainedMeans({2, 1, 1, 0}, {0, 0, 1, 1}, shares), expected, 1e-14));
    }
};

QTEST_APPLESS_MAIN(ScoresTest)
#include "scores_test.moc"
