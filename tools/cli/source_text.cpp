#include "cli/source_text.hpp"

#include "asset/format.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <map>

namespace daub::cli {
namespace {

/// The least that C promises to tell apart inside one file.
constexpr std::size_t longest_name = 63;

std::string hexadecimal(unsigned number) {
    std::array<char, 8> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr};
}

/// Lower-case words of ASCII letters and digits, joined by single underscores. Any other script is spelt by
/// its code points, as u416.
std::string words_of(std::string_view name) {
    std::string words;
    const auto end_word = [&] { words += words.empty() || words.back() == '_' ? "" : "_"; };
    for (std::size_t i = 0; i < name.size() && words.size() < longest_name; ++i) {
        const auto byte = static_cast<unsigned char>(name[i]);
        if (byte >= 0x80) {
            unsigned code = byte & 0x7FU >> std::countl_one(byte);
            for (int more = 1; more < 4 && i + 1 < name.size() && (name[i + 1] & 0xC0) == 0x80; ++more) {
                code = code << 6 | (static_cast<unsigned char>(name[++i]) & 63U);
            }
            words += 'u' + hexadecimal(code);
        } else if (std::isalnum(byte) != 0) {
            words += static_cast<char>(std::tolower(byte));
        } else {
            end_word();
        }
    }
    return words.substr(0, words.find_last_not_of('_') + 1);
}

/// With a word before each name, none can be a keyword or a macro.
class Constants {
public:
    Constants(std::string prefix, Language language) : prefix_{std::move(prefix)}, language_{language} {}

    void add(const std::string& kind, std::string_view name, std::size_t value) {
        const std::string words = words_of(name);
        const std::string wanted = kind + '_' + (words.empty() ? std::to_string(value) : words);
        std::string unique = wanted;
        while (!uses_.try_emplace(unique, 1).second) {
            unique = wanted + '_' + std::to_string(++uses_[wanted]);
        }
        add(unique, value);
    }

    void add(const std::string& name, std::size_t value) {
        const std::string setting = prefix_ + '_' + name + " = " + std::to_string(value);
        text += language_ == Language::c ? "enum { " + setting + " };\n"
                                         : "inline constexpr std::size_t " + setting + ";\n";
    }

    std::string text;

private:
    std::string prefix_;
    Language language_;
    std::map<std::string, int> uses_;
};

std::string constants_of(Asset asset, const std::string& prefix, Language language) {
    const format::Header& file = asset.header();
    Constants constants{prefix, language};
    constants.add("size", file.file_bytes);
    std::size_t index = 0;
    for (const format::NodeRecord& node : file[file.nodes]) {
        if (node.name.count != 0) {
            constants.add("node", file[node.name].data(), index);
            if (node.kind == Node::Kind::mesh) {
                constants.add("mesh", file[node.name].data(), node.content);
            }
        }
        ++index;
    }
    for (std::size_t i = 0; i < asset.clip_count(); ++i) {
        constants.add("clip", asset.clip(i).name, i);
    }
    return constants.text;
}

std::string initialiser_of(Asset asset) {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(&asset.header());
    std::string text = " = {";
    for (std::size_t i = 0; i < asset.header().file_bytes; ++i) {
        text += i % 24 == 0 ? "\n    " : "";
        text += std::to_string(bytes[i]);
        text += ',';
    }
    return text + "\n};\n";
}

std::string c_text(Asset asset, const std::string& prefix, SourcePart part) {
    const std::string array = "const unsigned char " + prefix + "_data[" + prefix + "_size]";
    std::string text = constants_of(asset, prefix, Language::c);
    if (part != SourcePart::alone) {
        text += "\n#ifdef __cplusplus\nextern \"C\"\n#else\nextern\n#endif\n" + array + ";\n";
    }
    if (part != SourcePart::header) {
        text += "\n#if defined __GNUC__\n__attribute__((aligned(32), unused))\n"
                "#elif defined __cplusplus\nalignas(32)\n#else\n_Alignas(32)\n#endif\n";
        text += (part == SourcePart::alone ? "static " : "") + array + initialiser_of(asset);
    }
    return text;
}

std::string cpp_text(Asset asset, const std::string& prefix, SourcePart part) {
    const std::string array = "const unsigned char " + prefix + "_data[" + prefix + "_size]";
    std::string text = "#include <cstddef>\n#include <span>\n\nnamespace assets {\n\n" +
                       constants_of(asset, prefix, Language::cpp) + "\nalignas(32) ";
    text += part == SourcePart::alone ? "inline " : "extern ";
    text += array + (part == SourcePart::header ? ";\n" : initialiser_of(asset));
    return text + "\n/// For daub::Asset::open.\ninline std::span<const std::byte> " + prefix +
           "_bytes() {\n    return std::as_bytes(std::span{" + prefix +
           "_data});\n}\n\n} // namespace assets\n";
}

} // namespace

std::string source_text(Asset asset, const std::string& name, Language language, SourcePart part) {
    std::string prefix = words_of(name);
    if (prefix.empty() || std::isdigit(static_cast<unsigned char>(prefix.front())) != 0) {
        prefix = words_of("asset " + prefix);
    }
    const std::string mark = std::string{generated_mark} + " Changes here are lost when it runs again. */\n";
    const std::string body =
        language == Language::c ? c_text(asset, prefix, part) : cpp_text(asset, prefix, part);
    if (part == SourcePart::source) {
        return mark + '\n' + body;
    }
    const std::string guard = "DAUB_ASSET_" + prefix + (language == Language::c ? "_H" : "_HPP");
    return mark + "#ifndef " + guard + "\n#define " + guard + "\n\n" + body + "\n#endif\n";
}

} // namespace daub::cli
