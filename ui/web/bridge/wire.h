#pragma once

#include <cstring>

#include "core/live/computation.h"
#include "core/report/members.h"

namespace credence {

// Values as bytes, between the page and its workers. Both ends are the same program, so the bytes have no other form
// and need no check.

CREDENCE_MEMBERS(PictureSet, shape, values, labels, classes, hasMasks, testCount, sourceBits)
CREDENCE_MEMBERS(Dataset, inputs, target, frame, source, rowNames, testRows, picture, errors, pictures)
CREDENCE_MEMBERS(Variation, name, values)
CREDENCE_MEMBERS(FigureStyle, panel, across, down, labels, legend, logX, logY, font)
CREDENCE_MEMBERS(View, zooms, panels, hiddenLayers, focus, phase, figure)
CREDENCE_MEMBERS(Scene, lab, parameters, data, view, pinned)
CREDENCE_MEMBERS(Job, number, scene, expressions, restart)
CREDENCE_MEMBERS(Learned, values, notices)
CREDENCE_MEMBERS(Outcome, job, report, learned, error)

template <typename T>
inline constexpr bool isFlat =
    std::is_same_v<T, Numbers> || std::is_same_v<T, std::string> || std::is_same_v<T, std::vector<std::uint8_t>>;

struct WireWriter {
    template <typename T>
    void operator()(const T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
        } else if constexpr (requires { *value; }) {
            (*this)(static_cast<bool>(value));
            if (value) {
                (*this)(*value);
            }
        } else if constexpr (requires { value.index(); }) {
            (*this)(value.index());
            std::visit(*this, value);
        } else if constexpr (requires { value.second; }) {
            (*this)(value.first);
            (*this)(value.second);
        } else if constexpr (isFlat<T>) {
            (*this)(value.size());
            bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(value[0]));
        } else if constexpr (std::ranges::range<T>) {
            (*this)(value.size());
            std::ranges::for_each(value, std::ref(*this));
        } else {
            eachMember(std::type_identity<T>(), value,
                       [&](const char* /*name*/, const auto& member) { (*this)(member); });
        }
    }

    std::string bytes;
};

class WireReader {
public:
    explicit WireReader(std::string_view bytes) : rest_(bytes) {}

    template <typename T>
    T next() {
        T value{};
        read(value);
        return value;
    }

private:
    void take(void* into, std::size_t size) {
        if (size > 0) {
            std::memcpy(into, rest_.data(), size);
            rest_.remove_prefix(size);
        }
    }

    template <typename T>
    void read(std::shared_ptr<const T>& value) {
        value = next<bool>() ? std::make_shared<T>(next<T>()) : nullptr;
    }

    template <typename... Kinds>
    void read(std::variant<Kinds...>& value) {
        auto index = next<std::size_t>();
        ((index-- == 0 ? read(value.template emplace<Kinds>()) : void()), ...);
    }

    template <typename T>
    void read(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            take(&value, sizeof(T));
        } else if constexpr (requires { value.has_value(); }) {
            if (next<bool>()) {
                read(value.emplace());
            }
        } else if constexpr (isFlat<T>) {
            value.resize(next<std::size_t>());
            take(value.data(), value.size() * sizeof(value[0]));
        } else if constexpr (std::ranges::range<T>) {
            for (auto left = next<std::size_t>(); left > 0; --left) {
                if constexpr (requires { typename T::mapped_type; }) {
                    read(value[next<std::string>()]);
                } else {
                    value.insert(value.end(), next<typename T::value_type>());
                }
            }
        } else {
            eachMember(std::type_identity<T>(), value, [&](const char* /*name*/, auto& member) { read(member); });
        }
    }

    std::string_view rest_;
};

template <typename... Values>
std::string toWire(const Values&... values) {
    WireWriter writer;
    (writer(values), ...);
    return std::move(writer.bytes);
}

}  // namespace credence
