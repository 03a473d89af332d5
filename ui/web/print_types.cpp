// Prints src/views.ts: the TypeScript type of each struct that the core sends to the page's script.

#include "ui/web/bridge/page_views.h"

namespace credence {
namespace {

template <typename T>
concept IsFixedArray = requires { std::tuple_size<T>::value; };

class TypeScriptWriter {
public:
    /// How TypeScript spells what asJson() makes of a T. A struct is declared when it is first met.
    template <typename T>
    std::string typeOf() {
        if constexpr (std::is_same_v<T, bool>) {
            return "boolean";
        } else if constexpr (std::is_arithmetic_v<T>) {
            return "number";
        } else if constexpr (std::is_same_v<T, std::string>) {
            return "string";
        } else if constexpr (std::is_enum_v<T>) {
            return joined(transformed(wordsOf<T>(), [](const std::string& word) { return '"' + word + '"'; }), " | ");
        } else if constexpr (IsOptional<T>) {
            return typeOf<typename T::value_type>() + " | null";
        } else if constexpr (IsMap<T>) {
            return "Record<string, " + typeOf<typename T::mapped_type>() + ">";
        } else if constexpr (IsFixedArray<T>) {
            return "[" + joined(std::vector(std::tuple_size_v<T>, typeOf<typename T::value_type>()), ", ") + "]";
        } else if constexpr (std::ranges::range<T>) {
            return typeOf<typename T::value_type>() + "[]";
        } else {
            return declared<T>();
        }
    }

    std::string text =
        "// Generated from bridge/page_views.h. To update this file, build the CMake target web_types.\n";

private:
    template <typename T>
    std::string declared() {
        std::string name(nameOfType(std::type_identity<T>()));
        std::erase(name, ':');
        if (names_.insert(name).second) {
            std::string members;
            const T example{};
            eachMember(std::type_identity<T>(), example,
                       [&]<typename Member>(const char* key, const Member& /*member*/) {
                           members += fmt::format("  {}: {};\n", key, typeOf<Member>());
                       });
            text += fmt::format("\nexport interface {} {{\n{}}}\n", name, members);
        }
        return name;
    }

    std::set<std::string> names_;
};

template <typename... Structs>
std::string declarationsOf(std::type_identity<std::tuple<Structs...>> /*list*/) {
    TypeScriptWriter writer;
    (writer.typeOf<Structs>(), ...);
    return writer.text;
}

}  // namespace
}  // namespace credence

int main() {
    return std::fputs(credence::declarationsOf(std::type_identity<credence::web::Replies>()).c_str(), stdout) < 0 ? 1
                                                                                                                  : 0;
}
