#pragma once

#include <stdexcept>

namespace credence {

/// A failure to show to the user. The message is one line that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file, value or name that the user can correct.
class InputError : public Error {
public:
    using Error::Error;
};

/// Valid input whose answer does not fit in floating point.
class NumericalError : public Error {
public:
    using Error::Error;
};

}  // namespace credence
