#include "core/models/state_space/dynamics.h"

namespace credence {
namespace {

using Doubles = Lanes<double>;

/// The same on every processor, so that sums have the same terms.
constexpr Index sizeMultiple = 4;

/// In spacings from the origin. It is capped so that it fits a whole number, far beyond any data.
double gridPosition(const BumpWindow& window, double x) {
    constexpr double farthest = 1e15;
    return std::clamp((x - window.origin) / window.spacing, -farthest, farthest);
}

/// The number of the lowest bump in the window.
std::int64_t firstBump(const BumpWindow& window, double position) {
    return static_cast<std::int64_t>(std::floor(position - 0.5 * static_cast<double>(window.count))) + 1;
}

Index slotOf(const BumpWindow& window, std::int64_t bump) {
    const auto slot = static_cast<Index>(bump % window.count);
    return slot < 0 ? slot + window.count : slot;
}

template <typename Small>
Small kronecker(const Small& a, const Small& b) {
    Small result(a.rows() * b.rows(), a.cols() * b.cols());
    for (Index i = 0; i < a.rows(); ++i) {
        for (Index j = 0; j < a.cols(); ++j) {
            result.block(i * b.rows(), j * b.cols(), b.rows(), b.cols()) = a(i, j) * b;
        }
    }
    return result;
}

/// Calls `use` with the factor's MaternStep.
template <typename Use>
void withMaternStep(const MaternFactor& factor, double distance, const Use& use) {
    if (factor.order == 1) {
        use(MaternStep<1>(factor.rate * distance));
    } else if (factor.order == 2) {
        use(MaternStep<2>(factor.rate * distance));
    } else {
        use(MaternStep<3>(factor.rate * distance));
    }
}

/// Multiplies `count` short vectors by the matrix, whose size is `Size` unless that is 0.
template <int Size, typename Small>
void multiplyEach(const Small& matrix, bool transposed, double* data, Index stride, Index between, Index count) {
    const Index size = Size > 0 ? Size : matrix.rows();
    const Index down = transposed ? size : 1;
    const Index across = transposed ? 1 : size;
    std::array<double, StateSpace::mostMaternSize> before{};
    for (Index line = 0; line < count; ++line, data += between) {
        for (Index j = 0; j < size; ++j) {
            before[j] = data[j * stride];
        }
        for (Index i = 0; i < size; ++i) {
            double sum = 0;
            for (Index j = 0; j < size; ++j) {
                sum += matrix.data()[i * down + j * across] * before[j];
            }
            data[i * stride] = sum;
        }
    }
}

/// Adds the small matrix to each of `count` places along the diagonal, from `first` on.
template <typename Small>
void addAlongDiagonal(Matrix& matrix, const Small& small, Index first, Index count) {
    const Index size = small.rows();
    for (Index start = first; start < first + count * size; start += size) {
        for (Index j = 0; j < size; ++j) {
            for (Index i = 0; i < size; ++i) {
                matrix(start + i, start + j) += small(i, j);
            }
        }
    }
}

}  // namespace

CompositeDynamics::CompositeDynamics(const StateSpace& space)
    : size_((space.size() + sizeMultiple - 1) / sizeMultiple * sizeMultiple), scratch_(size_) {
    for (const StateBlock& block : space.blocks) {
        Part& part = parts_.emplace_back(Part{.block = block, .stationary = Small::Ones(1, 1)});
        for (const MaternFactor& factor : block.term.materns) {
            withMaternStep(factor, 0, [&](const auto& step) {
                part.stationary = kronecker(part.stationary, Small(step.stationary()));
            });
        }
        // The squares of the bumps sum to √(π/2a) at every x, for the sharpness a.
        const double normaliser = block.window.moves() ? std::sqrt(2 * block.window.sharpness / std::numbers::pi) : 1;
        part.bumpHeight = std::sqrt(block.term.variance * normaliser);
        part.ratioOfRatios = std::exp(-2 * block.window.sharpness);
    }
}

Matrix CompositeDynamics::stationary() const {
    Matrix covariance = Matrix::Zero(size_, size_);
    for (const Part& part : parts_) {
        addAlongDiagonal(covariance, part.stationary, part.block.offset, part.block.size() / part.block.maternSize);
    }
    return covariance;
}

void CompositeDynamics::writeLoading(double x, Vector& loading) {
    for (const Part& part : parts_) {
        const StateBlock& block = part.block;
        // The products of the basis functions build up in the scratch space. The loading holds each factor meanwhile.
        double* products = scratch_.data();
        products[0] = part.bumpHeight;
        Index count = 1;
        for (const BasisFactor& basis : block.term.bases) {
            double* values = &loading[block.offset];
            basis.write(x, values);
            for (Index i = count; i-- > 0;) {
                const double earlier = products[i];
                for (Index j = 0; j < basis.count; ++j) {
                    products[i * basis.count + j] = earlier * values[j];
                }
            }
            count *= basis.count;
        }
        if (block.maternSize > 1) {
            loading.segment(block.offset, block.size()).setZero();
        }
        // Each bump's height follows from its neighbour's by a ratio, so that two exponentials serve them all.
        double height = 1;
        double ratio = 1;
        Index slot = 0;
        if (const BumpWindow& window = block.window; window.moves()) {
            const double position = gridPosition(window, x);
            const std::int64_t first = firstBump(window, position);
            const double distance = position - static_cast<double>(first);
            height = std::exp(-window.sharpness * distance * distance);
            ratio = std::exp(window.sharpness * (2 * distance - 1));
            slot = slotOf(window, first);
        }
        for (Index bump = 0; bump < block.window.count; ++bump) {
            double* entries = &loading[block.offset + slot * block.slotSize()];
            entries[0] = height * products[0];
            for (Index i = 1; i < count; ++i) {
                entries[i * block.maternSize] = height * products[i];
            }
            height *= ratio;
            ratio *= part.ratioOfRatios;
            slot = slot + 1 == block.window.count ? 0 : slot + 1;
        }
    }
}

void CompositeDynamics::keepSummand(std::size_t summand, Vector& loading) const {
    for (const Part& part : parts_) {
        if (part.block.summand != summand) {
            loading.segment(part.block.offset, part.block.size()).setZero();
        }
    }
}

void CompositeDynamics::setMaternStep(Part& part, double distance) {
    bool first = true;
    Small stationary;
    for (const MaternFactor& factor : part.block.term.materns) {
        withMaternStep(factor, distance, [&](const auto& step) {
            if (std::exchange(first, false)) {
                part.transition = step.transition();
                part.noise = step.noise();
                stationary = step.stationary();
                return;
            }
            // For a product of two, Q = P₁ ⊗ P₂ − (P₁ − Q₁) ⊗ (P₂ − Q₂), which is rearranged so that nothing cancels.
            part.transition = kronecker(part.transition, Small(step.transition()));
            part.noise = kronecker(part.noise, Small(step.stationary())) +
                         kronecker(Small(stationary - part.noise), Small(step.noise()));
            stationary = kronecker(stationary, Small(step.stationary()));
        });
    }
}

void CompositeDynamics::setStep(double from, double to) {
    for (Part& part : parts_) {
        if (!part.block.term.materns.empty()) {
            setMaternStep(part, to - from);
        }
        if (const BumpWindow& window = part.block.window; window.moves()) {
            const std::int64_t before = firstBump(window, gridPosition(window, from));
            part.firstNewBump = before + window.count;
            part.newBumps = static_cast<Index>(
                std::min<std::int64_t>(firstBump(window, gridPosition(window, to)) - before, window.count));
        }
    }
}

void CompositeDynamics::transform(double* data, Index stride, Index between, Index count, bool transposed) const {
    for (const Part& part : parts_) {
        const StateBlock& block = part.block;
        const auto multiplier = std::array{multiplyEach<1, Small>, multiplyEach<2, Small>, multiplyEach<3, Small>,
                                           multiplyEach<0, Small>}[std::min<Index>(block.maternSize, 4) - 1];
        for (Index i = 0; !block.term.materns.empty() && i < block.size(); i += block.maternSize) {
            multiplier(part.transition, transposed, data + (block.offset + i) * stride, stride, between, count);
        }
        for (Index bump = 0; bump < part.newBumps; ++bump) {
            const Index first = block.offset + slotOf(block.window, part.firstNewBump + bump) * block.slotSize();
            for (Index i = first; i < first + block.slotSize(); ++i) {
                for (Index line = 0; line < count; ++line) {
                    data[i * stride + line * between] = 0;
                }
            }
        }
    }
}

void CompositeDynamics::advance(Vector& mean, Matrix& covariance) const {
    if (std::ranges::all_of(parts_, [](const Part& part) { return part.newBumps == 0 && part.noise.size() == 0; })) {
        return;
    }
    transform(mean.data(), 1, 0, 1, false);
    transform(covariance.data(), 1, size_, size_, false);
    advanceRows(covariance);
    for (const Part& part : parts_) {
        const StateBlock& block = part.block;
        if (part.noise.size() > 0) {
            addAlongDiagonal(covariance, part.noise, block.offset, block.size() / block.maternSize);
        }
        for (Index bump = 0; bump < part.newBumps; ++bump) {
            const Index first = block.offset + slotOf(block.window, part.firstNewBump + bump) * block.slotSize();
            covariance.block(first, first, block.slotSize(), block.slotSize()).setZero();
            addAlongDiagonal(covariance, part.stationary, first, block.basisSize);
        }
    }
}

void CompositeDynamics::pullBack(Vector& slope, Matrix& curvature) const {
    transform(slope.data(), 1, 0, 1, true);
    transform(curvature.data(), 1, size_, size_, true);
    transform(curvature.data(), size_, 1, size_, true);
}

void CompositeDynamics::advanceRows(Matrix& rows) const {
    transform(rows.data(), size_, 1, size_, false);
}

void CompositeDynamics::multiply(const Matrix& matrix, const Vector& loading, Vector& result) {
    const Index size = matrix.rows();
    for (Index i = 0; i < size; i += Doubles::count) {
        // Several sums, so that each need not wait for the last.
        std::array<Doubles, sizeMultiple> sums{};
        for (Index j = 0; j < size; j += sizeMultiple) {
            unrolled<sizeMultiple>([&](int k) {
                sums[k].addProduct(Doubles::load(matrix.data() + (j + k) * size + i), Doubles::all(loading[j + k]));
            });
        }
        ((sums[0] + sums[1]) + (sums[2] + sums[3])).store(&result[i]);
    }
}

void CompositeDynamics::subtractOuter(Matrix& matrix, const Vector& a, const Vector& b, double scale) {
    const Index size = matrix.rows();
    const double* left = a.data();
    double* column = matrix.data();
    for (Index j = 0; j < size; ++j, column += size) {
        const Doubles right = Doubles::all(b[j]);
        for (Index i = 0; i < size; i += Doubles::count) {
            Doubles entries = Doubles::load(column + i);
            entries.subtractProduct(Doubles::load(left + i) * right, Doubles::all(scale));
            entries.store(column + i);
        }
    }
}

double CompositeDynamics::addRow(Matrix& curvature, const Vector& gain, const Vector& loading, double precision) {
    multiply(curvature, gain, scratch_);
    const double explained = gain.dot(scratch_);
    subtractOuter(curvature, scratch_, loading, 1);
    for (Index j = 0; j < size_; ++j) {
        scratch_[j] = gain.dot(curvature.col(j)) - precision * loading[j];
    }
    subtractOuter(curvature, loading, scratch_, 1);
    return explained;
}

}  // namespace credence
