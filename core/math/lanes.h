#pragma once

#include <array>
#include <utility>

#include <Eigen/Core>

namespace credence {

/// Calls body(0) … body(Count − 1) with no loop, so that small arrays indexed by it stay in registers.
template <int Count, typename Body>
EIGEN_ALWAYS_INLINE void unrolled(const Body& body) {
#pragma GCC unroll 8
    for (int i = 0; i < Count; ++i) {
        body(i);
    }
}

/// The processor's vector register, through Eigen's portable wrappers. Eigen's own products pack their operands first,
/// which costs as much as the arithmetic at the sizes of a lecture; loops written with these keep their sums in
/// registers instead.
template <typename Scalar>
struct Lanes {
    static constexpr Eigen::Index count = Eigen::internal::packet_traits<Scalar>::size;

    static Lanes all(Scalar value) { return {Eigen::internal::pset1<Packet>(value)}; }
    static Lanes load(const Scalar* from) { return {Eigen::internal::ploadu<Packet>(from)}; }
    void store(Scalar* to) const { Eigen::internal::pstoreu(to, packet); }
    void addProduct(Lanes a, Lanes b) { packet = Eigen::internal::pmadd(a.packet, b.packet, packet); }
    void subtractProduct(Lanes a, Lanes b) { addProduct({-a.packet}, b); }
    Lanes operator*(Lanes other) const { return {Eigen::internal::pmul(packet, other.packet)}; }

    /// Adds the sum of each one's lanes to its place in `to`.
    template <std::size_t Count>
    static void addSums(const std::array<Lanes, Count>& each, Scalar* to) {
        if constexpr (Count == count && Count > 1) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wignored-attributes"  // a register's alignment is no part of a template argument
            Eigen::internal::PacketBlock<Packet, Count> block;
#pragma GCC diagnostic pop

            unrolled<Count>([&](int i) { block.packet[i] = each[i].packet; });
            Eigen::internal::ptranspose(block);
            Lanes total = load(to);
            unrolled<Count>([&](int i) { total.packet = Eigen::internal::padd(total.packet, block.packet[i]); });
            total.store(to);
        } else {
            unrolled<Count>([&](int i) { to[i] += Eigen::internal::predux(each[i].packet); });
        }
    }

    using Packet = typename Eigen::internal::packet_traits<Scalar>::type;
    Packet packet;
};

}  // namespace credence
