#include <QTest>

#include <rapidcheck.h>

#include "core/math/cholesky.h"
#include "core/math/contours.h"
#include "core/math/dense_loops_of.h"
#include "core/math/gaussian2.h"
#include "core/math/least_squares.h"
#include "core/math/maximise.h"
#include "core/math/shifted_gaussian.h"
#include "support/matrices.h"

using namespace credence;

namespace {
struct Tested;
}

class MathTest : public Test {
    Q_OBJECT

    static bool agreeWithEigen(const DenseLoops& loops) {
        const Index size = 37;
        const Index height = loops.height;
        const Matrix both = normalMatrix(2 * height, size, 1);
        Matrix strips(height, 2 * size);
        loops.takeRows(both.data(), 2 * height, size, strips.data(), height * size, 2);
        Matrix tile = Matrix::Ones(height, height);
        loops.addProduct(-1, strips.data(), &strips(0, size), size, tile.data(), height);
        const Matrix lower =
            (normalMatrix(size, size, 2) + 9 * Matrix::Identity(size, size)).triangularView<Eigen::Lower>();
        loops.solve(lower.data(), size, size, strips.data());
        Matrix turned(size, size);
        loops.transpose(lower.data(), size, size, size, turned.data(), size);
        const Vector exponents = Vector::LinSpaced(1003, 0, 120);
        Vector decayed = exponents;
        loops.decay(decayed.data(), decayed.size(), 0.5);
        const Vector exact = exponents.unaryExpr([](double x) { return std::exp(-x / 2); });
        return nearMatrix(1 - tile.array(), product(both.topRows(height), both.bottomRows(height).transpose()),
                          1e-13) &&
               turned == lower.transpose() &&
               nearMatrix(product(strips.leftCols(size), turned), both.topRows(height), 1e-13) &&
               (decayed.array() / exact.array() - 1).abs().maxCoeff() < 1e-15;
    }

private slots:
    void theDenseLoopsHoldAtEveryWidth() {
        QVERIFY(agreeWithEigen(denseLoops()));
        QVERIFY(agreeWithEigen(DenseLoopsOf<16, Tested>::loops()));
        QVERIFY(agreeWithEigen(DenseLoopsOf<32, Tested>::loops()));
        QVERIFY(agreeWithEigen(DenseLoopsOf<64, Tested>::loops()));
        Vector ends{{0, 100.5, HUGE_VAL, NAN}};
        denseLoops().decay(ends.data(), 4, 1);
        QVERIFY(ends[0] == 1 && ends[1] == 0 && ends[2] == 0 && std::isnan(ends[3]));
    }

    void blockedWorkHoldsAtAnySize() {
        QVERIFY(rc::check([] {
            const Index size = *rc::gen::inRange<Index>(1, 70) * *rc::gen::element(1, 1, 1, 5, 11);
            const Index columns = *rc::gen::inRange(2, 300);
            const Matrix tall = normalMatrix(size + columns, size, 1);
            const Vector weights = normalMatrix(tall.rows(), 1, 2).array().abs() + 0.1;
            const Matrix a = gram(tall, weights);
            RC_ASSERT(nearMatrix(a, transposeProduct(tall, weights.asDiagonal() * tall), 1e-11));
            const Cholesky factor(a, a.diagonal().mean());
            const Matrix right = normalMatrix(size, columns, 3);
            RC_ASSERT(nearMatrix(product(a, factor.solve(right)), right, 1e-7));
            RC_ASSERT(nearMatrix(product(a, factor.inverse()), Matrix::Identity(size, size), 1e-7));
        }));
    }
    void choleskyAgreesWithElimination() {
        for (const Index size : {1, 7, 300, 630}) {
            const Matrix a = gram(normalMatrix(size + 20, size, 1));
            const Cholesky factor(a, a.diagonal().mean());
            const PlainInverse plain(a);
            QCOMPARE(factor.jitter(), 0.0);
            QVERIFY(near(factor.logDeterminant(), plain.logDeterminant, 1e-10));
            QVERIFY(nearMatrix(factor.inverse(), plain.inverse, 1e-9));
        }
    }

    void singularMatricesGetLittleJitterAndBadOnesAnError() {
        const Cholesky factor(Matrix::Constant(5, 5, 1e6), 1e6);
        QVERIFY(factor.jitter() > 0 && factor.jitter() < 1e-6);
        QVERIFY(!errorFrom([] { Cholesky(Matrix::Constant(2, 2, NAN), 1); }).isEmpty());
        QVERIFY(errorFrom([] { Cholesky(Matrix{{1, HUGE_VAL}, {HUGE_VAL, 1}}, 1); }).contains("overflows"));
        QVERIFY(errorFrom([] { Cholesky(Matrix{{1, 2}, {2, 1}}, 1); }).contains("positive definite"));
    }

    void leastSquaresGivesTheSmallestSolution() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            const Matrix wide = normalMatrix(3, 6, seed);
            const Vector b = normalMatrix(3, 1, seed);
            const LeastSquaresSolution found = leastSquares(wide, b);
            RC_ASSERT(found.rank == 3);
            RC_ASSERT(nearMatrix(found.solution,
                                 transposeProduct(wide, PlainInverse(gram(wide.transpose())).inverse * b), 1e-8));
        }));
    }

    void shiftedGaussianEqualsTheDirectDensity() {
        const Matrix k = gram(normalMatrix(5, 12, 2));
        const Vector y = normalMatrix(12, 1, 3);
        QVERIFY(near(ShiftedGaussian(k, y).logDensity(0.7, 0.2),
                     PlainInverse(0.7 * k + 0.2 * Matrix::Identity(12, 12)).logDensity(y), 1e-10));
    }

    void betaIntervalsHoldTheirMass() {
        QVERIFY(rc::check([](std::uint8_t a, std::uint8_t b) {
            const Beta beta{1 + a / 4.0, 1 + b / 4.0};
            RC_ASSERT(near(integrate([&](double x) { return beta.density(x); }, beta.central(0.9)), 0.9, 1e-7));
        }));
        QVERIFY(near(Beta{3, 1}.central(0.95).low, std::cbrt(0.025), 1e-10));
        QVERIFY(near(centralZ(0.95), 1.959963984540054, 1e-12));
    }

    void ellipsesLieAtTheirRadius() {
        const Gaussian2 gaussian{{1, -2}, Matrix2{{2, 0.9}, {0.9, 0.5}}};
        const Matrix outline = gaussian.ellipse(2);
        for (Index i = 0; i < outline.rows(); ++i) {
            const Vector offset = outline.row(i).transpose() - gaussian.mean;
            QVERIFY(near(offset.dot(PlainInverse(gaussian.covariance).inverse * offset), 4, 1e-10));
        }
        QVERIFY(near(square(ellipseRadius(0.95)), 5.991464547, 1e-9));  // χ² with two degrees of freedom
    }

    void contoursTraceACircle() {
        const Matrix cone = Matrix::NullaryExpr(41, 41, [](Index i, Index j) { return -std::hypot(i - 20, j - 18); });
        const Matrix points = contourSegments(cone, -10.3);
        double length = 0;
        for (Index i = 0; i < points.rows(); i += 3) {
            length += (points.row(i) - points.row(i + 1)).norm();
        }
        QVERIFY(near(length, 2 * M_PI * 10.3, 2e-3));
        QVERIFY((localMaxima(cone) == std::vector<std::pair<Index, Index>>{{20, 18}}));
    }

    void maximiseClimbsRosenbrockAndKeepsToItsBox() {
        const LogDensity valley = [](const Vector& p, Vector& gradient) {
            gradient = Vector2(2 * (1 - p[0]) + 400 * p[0] * (p[1] - p[0] * p[0]), -200 * (p[1] - p[0] * p[0]));
            return -square(1 - p[0]) - 100 * square(p[1] - p[0] * p[0]);
        };
        const Ascent free = maximise(valley, Vector2(-1.2, 1), {Vector2(-5, -5), Vector2(5, 5)}, 500);
        QVERIFY(free.converged && nearMatrix(free.best(), Vector2(1, 1), 1e-4));
        QVERIFY(nearMatrix(maximise(valley, Vector2(-1.2, 1), {Vector2(-5, -5), Vector2(0.5, 5)}, 500).best(),
                           Vector2(0.5, 0.25), 1e-4));
    }

    void aFailingObjectiveKeepsTheBestPoint() {
        const LogDensity cliff = [](const Vector& p, Vector& gradient) {
            if (p[0] > 1.5) {
                throw NumericalError("over the edge");
            }
            gradient = Vector::Ones(1);
            return p[0];
        };
        const Ascent ascent = maximise(cliff, Vector::Zero(1), {Vector::Constant(1, -9), Vector::Constant(1, 9)}, 100);
        QVERIFY(!ascent.converged);
        QVERIFY(ascent.value > 0 && ascent.value <= 1.5 && ascent.best()[0] == ascent.value);
    }
};

QTEST_APPLESS_MAIN(MathTest)
#include "math_test.moc"
