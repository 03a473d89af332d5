#pragma once

#include <array>
#include <cstring>
#include <utility>

namespace credence {

/// Calls body(0) … body(Count − 1) with no loop, so that small arrays indexed by it stay in registers.
template <int Count, typename Body>
[[gnu::always_inline]] inline void unrolled(const Body& body) {
#pragma GCC unroll 8
    for (int i = 0; i < Count; ++i) {
        body(i);
    }
}

#ifdef __AVX__
inline constexpr int registerBytes = 32;
#else
inline constexpr int registerBytes = 16;
#endif

/// For the files that are compiled for AVX-512 wherever the rest is compiled for AVX2.
inline constexpr int wideRegisterBytes = registerBytes == 32 ? 64 : registerBytes;

/// The processor's vector register, as the vector type of GCC and Clang. Eigen's own products pack their operands
/// first, which costs as much as the arithmetic at the sizes of a lecture; loops written with these keep their sums in
/// registers instead. In a file that is compiled with contraction, addProduct() is one instruction.
template <typename Scalar, int Bytes = registerBytes>
struct Lanes {
    static constexpr int count = Bytes / sizeof(Scalar);

    static Lanes all(Scalar value) { return {value - Register{}}; }
    static Lanes load(const Scalar* from) {
        Lanes loaded;
        std::memcpy(&loaded.values, from, Bytes);
        return loaded;
    }
    /// Fills the register with `Parts` equal runs of values, of which run i begins at start(i).
    template <int Parts, typename Start>
    static Lanes loadParts(const Start& start) {
        if constexpr (Parts == 1) {
            return load(start(0));
        } else {
            using Half = Lanes<Scalar, Bytes / 2>;
            return joined(Half::template loadParts<Parts / 2>(start),
                          Half::template loadParts<Parts / 2>([&](int part) { return start(Parts / 2 + part); }),
                          std::make_integer_sequence<int, count>());
        }
    }
    void store(Scalar* to) const { std::memcpy(to, &values, Bytes); }

    void addProduct(Lanes a, Lanes b) { values += a.values * b.values; }
    void subtractProduct(Lanes a, Lanes b) { values -= a.values * b.values; }
    Lanes operator*(Lanes other) const { return {values * other.values}; }
    Lanes operator/(Lanes other) const { return {values / other.values}; }
    Lanes operator+(Lanes other) const { return {values + other.values}; }
    Lanes operator-(Lanes other) const { return {values - other.values}; }
    void addTo(Scalar* to) const { (load(to) + *this).store(to); }
    /// A NaN stays one.
    Lanes atLeast(Lanes floor) const { return {floor.values > values ? floor.values : values}; }
    Lanes atMost(Lanes ceiling) const { return {ceiling.values < values ? ceiling.values : values}; }
    /// The lanes in which a > b, and 0 in the others.
    Lanes whereAbove(Lanes a, Lanes b) const { return {a.values > b.values ? values : Register{}}; }

    /// Adds `Count` lanes from `first` on to places that lie `step` apart.
    template <int Count, typename Step>
    void addSomeTo(int first, Scalar* to, Step step) const {
        if constexpr (Count > 1 && std::is_same_v<Step, std::integral_constant<int, 1>>) {
            using Some [[gnu::vector_size(Count * sizeof(Scalar))]] = Scalar;
            Some sum;
            std::memcpy(&sum, to, sizeof sum);
            Some more;
            unrolled<Count>([&](int i) { more[i] = values[first + i]; });
            sum += more;
            std::memcpy(to, &sum, sizeof sum);
        } else {
            unrolled<Count>([&](int i) { to[i * step] += values[first + i]; });
        }
    }

    /// In each group of `Count` lanes, lane i gets the sum of that group of each[i]. It transposes, and adding on the
    /// way halves what is left to swap.
    template <std::size_t Count, int Side = Count / 2>
    static Lanes sumsOf(std::array<Lanes, Count>& each) {
        unrolled<Side>([&](int row) {
            swap<Side>(each[row].values, each[row + Side].values, std::make_integer_sequence<int, count>());
            each[row].values += each[row + Side].values;
        });
        if constexpr (Side > 1) {
            return sumsOf<Count, Side / 2>(each);
        } else {
            return each[0];
        }
    }

    using Register [[gnu::vector_size(Bytes)]] = Scalar;
    Register values;

    /// Swaps the off-diagonal squares of side `Side`, and then the smaller ones within them.
    template <int Side = count / 2>
    static void transpose(std::array<Lanes, count>& rows) {
        unrolled<count / 2>([&](int pair) {
            const int row = pair / Side * 2 * Side + pair % Side;
            swap<Side>(rows[row].values, rows[row + Side].values, std::make_integer_sequence<int, count>());
        });
        if constexpr (Side > 1) {
            transpose<Side / 2>(rows);
        }
    }

private:
    template <int Side, int... I>
    static void swap(Register& a, Register& b, std::integer_sequence<int, I...> /*lanes*/) {
        const Register upper = __builtin_shufflevector(a, b, ((I & Side) == 0 ? I : count + I - Side)...);
        b = __builtin_shufflevector(a, b, ((I & Side) == 0 ? I + Side : count + I)...);
        a = upper;
    }

    template <typename Half, int... I>
    static Lanes joined(Half low, Half high, std::integer_sequence<int, I...> /*lanes*/) {
        return {__builtin_shufflevector(low.values, high.values, I...)};
    }
};

}  // namespace credence
