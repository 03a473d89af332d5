#include "core/models/basis.h"

namespace credence {

Matrix Basis::operator()(const Inputs& inputs) const {
    if (kind == Kind::Identity) {
        return (Matrix(inputs.rows(), size) << Vector::Ones(inputs.rows()), inputs.leftCols(size - 1)).finished();
    }
    const auto x = inputs.col(0);
    if (kind == Kind::Typed) {
        Matrix values(x.size(), size);
        for (Index j = 0; j < size; ++j) {
            values.col(j) = typed[j]({asColumn(x)}, typedValues);
        }
        return values;
    }
    const std::vector<double> centre = evenGrid(centres, static_cast<int>(size - 1));
    Array phi = Array::Ones(x.size(), size);
    for (Index j = 1; j < size; ++j) {
        const auto u = (x.array() - centre[j - 1]) / width;
        const Index harmonic = (j + 1) / 2;
        const auto angle = x.array() * (2 * std::numbers::pi * static_cast<double>(harmonic) / period);
        switch (kind) {
            case Kind::Polynomial:
                phi.col(j) = phi.col(j - 1) * x.array();
                break;
            case Kind::Gaussian:
                phi.col(j) = (-0.5 * u.square()).exp();
                break;
            case Kind::Sigmoid:
                phi.col(j) = (1 + (-u).exp()).inverse();
                break;
            case Kind::Typed:
            case Kind::Identity:
                break;
            case Kind::Fourier:
                phi.col(j) = j % 2 == 1 ? angle.sin().eval() : angle.cos().eval();
                break;
        }
    }
    return phi;
}

}  // namespace credence
