#include "server/world/toml_survey.hpp"

#include <algorithm>
#include <vector>

#include "server/world/file_error.hpp"
#include "server/world/limits.hpp"
#include "shared/base/text.hpp"

namespace ilk {
namespace {

/// Where the string that opens at `start` ends.
std::size_t end_of_string(std::string_view text, std::size_t start) {
    const char mark = text[start];
    const std::string triple(3, mark);
    const bool is_long = text.substr(start, 3) == triple;
    for (std::size_t at = start + (is_long ? 3 : 1); at < text.size(); ++at) {
        if (text[at] == '\\' && mark == '"') {
            ++at;
        } else if (!is_long && (text[at] == mark || text[at] == '\n')) {
            return at;
        } else if (is_long && text.substr(at, 3) == triple) {
            return std::min(text.find_first_not_of(mark, at), text.size()) - 1;
        }
    }
    return text.size();
}

class Survey {
public:
    Survey(std::string_view text, const std::string& file, TomlCounts& counts)
        : text_(text), file_(file), counts_(counts) {}

    void run() {
        for (; at_ < text_.size(); ++at_) {
            const char letter = text_[at_];
            if (letter == '"' || letter == '\'') at_ = end_of_string(text_, at_);
            if (letter == '#') at_ = std::min(text_.find('\n', at_), text_.size()) - 1;
            if (letter == '.') take_dot();
            if (letter == '=') take_equals();
            if (letter == '[' || letter == '{') open(letter);
            if (letter == ']' || letter == '}') close();
            if (letter == ',' || letter == '\n') take_separator(letter);
        }
    }

private:
    struct Bracket {
        int depth = 0;
        bool holds_keys = true;
    };

    [[nodiscard]] FilePlace here() const {
        return {file_, static_cast<int>(std::ranges::count(text_.substr(0, at_), '\n')) + 1};
    }

    /// What the line says up to here, less the marks around a key.
    [[nodiscard]] std::string_view key_so_far() const {
        constexpr std::string_view marks = " \t[\"'\xEF\xBB\xBF";
        std::string_view key = text_.substr(line_start_, at_ - line_start_);
        key.remove_prefix(std::min(key.find_first_not_of(marks), key.size()));
        return key.substr(0, key.find_last_not_of(marks) + 1);
    }

    void count(std::size_t& counted, std::size_t limit, const char* things) const {
        if (++counted > limit) refuse_more(here(), limit, things);
    }

    void count_value() { count(counts_.values, max_world_values, "values"); }

    void count_table_of(std::string_view key) {
        if (same_name(key, "solid")) count(counts_.solids, max_world_solids, "solids");
        if (same_name(key, "entity")) count(counts_.entities, max_world_entities, "entities");
    }

    void go_deeper() {
        if (++depth_ > max_nesting)
            throw FileError{here(), "nested more than " + std::to_string(max_nesting) + " deep"};
    }

    void take_dot() {
        go_deeper();
        if (is_in_key_) count_value();
    }

    void take_equals() {
        if (open_.size() == 1) top_key_ = has_met_header_ ? std::string_view{} : key_so_far();
        is_in_key_ = false;
        count_value();
    }

    void open(char bracket) {
        const bool is_header = bracket == '[' && is_in_key_;
        has_met_header_ = has_met_header_ || is_header;
        if (bracket == '[') count_value();
        if (bracket == '{' && open_.size() == 2) count_table_of(top_key_);
        go_deeper();
        is_in_key_ = is_header || bracket == '{';
        open_.push_back({depth_, is_in_key_});
    }

    void close() {
        const bool ends_header_of_list = open_.size() == 3 && open_[1].holds_keys && is_in_key_;
        if (ends_header_of_list && text_[at_] == ']') count_table_of(key_so_far());
        if (open_.size() > 1) open_.pop_back();
        is_in_key_ = false;
    }

    void take_separator(char separator) {
        depth_ = open_.back().depth;
        is_in_key_ = open_.back().holds_keys;
        if (separator == '\n') line_start_ = at_ + 1;
        if (separator == ',' && !is_in_key_) count_value();
    }

    std::string_view text_;
    const std::string& file_;
    TomlCounts& counts_;

    std::size_t at_ = 0;
    std::size_t line_start_ = 0;
    std::vector<Bracket> open_{Bracket{}};
    int depth_ = 0;
    bool is_in_key_ = true;
    bool has_met_header_ = false;
    std::string_view top_key_;  ///< Of the value that is being read, if that is in the file's own table.
};

}  // namespace

void survey_toml(std::string_view text, const std::string& file, TomlCounts& counts) {
    Survey{text, file, counts}.run();
}

}  // namespace ilk
