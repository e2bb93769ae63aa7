/* Formats that are recognised only so that the user can be told how to convert them. Each is recognised from
 * the head of the file, and has a shell command that converts the file to a readable format. */
#include "read/dialect.h"
#include "read/text/text.h"

#include <stdio.h>

/* Recognising the formats */

/* Whether `text`, which must be in lower case, occurs in the head. Case is ignored after
 * its first character. */
static bool holds(struct slice head, const char *text) {
    for (const char *at = head.text; (at = memchr(at, text[0], (size_t)(head.text + head.size - at))); at++)
        if (starts_with_word((struct slice){at, (size_t)(head.text + head.size - at)}, text))
            return true;
    return false;
}

/* Advances past the next place where the text is, or to the end. The text must not begin with a letter. */
static void skip_past(struct slice *rest, const char *text) {
    for (const char *at; (at = memchr(rest->text, text[0], rest->size));) {
        *rest = slice_after(*rest, (size_t)(at - rest->text));
        if (take_word(rest, text))
            return;
        *rest = slice_after(*rest, 1);
    }
    *rest = slice_after(*rest, rest->size);
}

/* An xlsx or ods spreadsheet is a ZIP archive, whose members are named in plain text. */
static bool is_xlsx(struct slice head) {
    return starts_with_word(head, "pk\3\4") &&
           (holds(head, "xl/") ||
            (holds(head, "[content_types]") && !holds(head, "word/") && !holds(head, "ppt/")));
}

static bool is_ods(struct slice head) {
    return starts_with_word(head, "pk\3\4") && holds(head, "opendocument.spreadsheet");
}

static bool is_xls(struct slice head) {
    return starts_with_word(head, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
}

static void skip_dot_space(struct slice *rest) {
    while (rest->size) {
        if (take_word(rest, "/*"))
            skip_past(rest, "*/");
        else if (take_word(rest, "//") || take_word(rest, "#"))
            skip_past(rest, "\n");
        else if ((uint8_t)rest->text[0] <= ' ')
            take_character(rest);
        else
            return;
    }
}

/* A DOT file opens with "[strict] KIND [NAME] {". */
static bool is_dot(struct slice head, const char *kind) {
    /* Each row of a walled maze looks like a comment, so the brace is looked for before those are skipped. */
    if (!memchr(head.text, '{', head.size))
        return false;
    skip_dot_space(&head);
    take_word(&head, "strict");
    skip_dot_space(&head);
    if (!take_word(&head, kind))
        return false;
    skip_dot_space(&head);
    if (take_word(&head, "\""))
        skip_past(&head, "\"");
    while (head.size && (uint8_t)head.text[0] > ' ' && head.text[0] != '{')
        take_character(&head);
    skip_dot_space(&head);
    /* In a list of edges from a node named "graph", a brace opens a dictionary instead. */
    return starts_with_word(head, "{") && !starts_with_word(head, "{'") && !starts_with_word(head, "{}");
}

/* After any comments, which begin with a c, a line states the kind of problem and its size. */
static bool is_dimacs(struct slice head, const char *kind) {
    while (starts_with_word(head, "c") || starts_with_word(head, "\n") || starts_with_word(head, "\r\n"))
        skip_past(&head, "\n");
    double count = 0;
    if (!take_word(&head, "p ") || !take_word(&head, kind))
        return false;
    head = without_indent(head);
    return take_number(&head, &count) && take_word(&head, " ") && (head = without_indent(head)).size &&
           is_digit((uint8_t)head.text[0]);
}

/* Tiled writes XML or JSON. It sorts the keys of JSON, so only those that come before the tiles are
 * in the head. */
static bool is_tiled(struct slice head) {
    return starts_with_word(head, "<") ? holds(head, "<map ") && holds(head, " tilewidth=")
                                       : starts_with_word(head, "{") && holds(head, "\"layers\"") &&
                                             (holds(head, "\"infinite\"") || holds(head, "\"tilewidth\""));
}

/* An LDtk file has a header that names ldtk.io. A minified file has none, but then the other
 * keys come early. */
static bool is_ldtk(struct slice head) {
    return starts_with_word(head, "{") &&
           (holds(head, "ldtk.io") || holds(head, "\"layerinstances\"") ||
            (holds(head, "\"jsonversion\"") && holds(head, "\"defaultgridsize\"")));
}

/* The commands that convert them */

struct conversion {
    const char *format; /* NULL if the input is none of these */
    /* A shell command with FILE in place of the input. It has no backslash, since a message shows those
     * escaped. If the command ends with mazesolve, the user's own options can follow. */
    const char *command;
};

#define FROM_SPREADSHEET "ssconvert -T Gnumeric_stf:stf_csv FILE fd://1 | mazesolve"
#define AS_EDGES " FILE | mazesolve --input=edges"
#define FROM_DOT                                                                                             \
    "gvpr -q 'BEGIN{print(\"source,target,weight\")} E{print(canon(tail.name),\",\",canon(head.name),\",\"," \
    "weight!=\"\"?weight:label!=\"\"?label:\"1\")}'" AS_EDGES
#define BY_AWK(program) "awk 'BEGIN{print \"source target weight\"} " program "'" AS_EDGES
#define FROM_DIMACS(cost) BY_AWK("$1==\"a\"||$1==\"e\"{print $2,$3," cost "}")
#define FROM_MATRIX_MARKET BY_AWK("/^ *[0-9]/&&n++{print $1,$2,(NF>2?$3:1)}")
#define DIRECTED " --directed"
#define A_DOT_GRAPH                                                                                          \
    "a DOT graph; Graphviz can list its edges, with each one's weight or else its label as the cost"

static struct conversion matrix_market_conversion(struct slice head) {
    const char *end = memchr(head.text, '\n', head.size);
    const struct slice banner = {head.text, end ? (size_t)(end - head.text) : head.size};
    if (holds(banner, " array"))
        return (struct conversion){
            "a Matrix Market array; SciPy can make a table of it, "
            "which needs --input=adjacency if it is a graph",
            "python3 -c 'import sys,numpy,scipy.io; "
            "numpy.savetxt(sys.stdout,scipy.io.mmread(sys.argv[1]),\"%.17g\")' FILE | mazesolve"};
    return (struct conversion){"a Matrix Market file; its entries can be read as edges",
                               holds(banner, " general") ? FROM_MATRIX_MARKET DIRECTED : FROM_MATRIX_MARKET};
}

static struct conversion conversion_for(struct slice head) {
    if (is_ods(head))
        return (struct conversion){"an ods spreadsheet; save a sheet as CSV, or use Gnumeric",
                                   FROM_SPREADSHEET};
    if (is_xlsx(head))
        return (struct conversion){"an xlsx spreadsheet; save a sheet as CSV, or use Gnumeric",
                                   FROM_SPREADSHEET};
    if (is_xls(head))
        return (struct conversion){
            "an xls spreadsheet or another Office file; save a sheet as CSV, or use Gnumeric",
            FROM_SPREADSHEET};
    if (is_dot(head, "graph"))
        return (struct conversion){A_DOT_GRAPH, FROM_DOT};
    if (is_dot(head, "digraph"))
        return (struct conversion){A_DOT_GRAPH, FROM_DOT DIRECTED};
    if (starts_with_word(head, "%%matrixmarket"))
        return matrix_market_conversion(head);
    if (is_dimacs(head, "edge ") || is_dimacs(head, "col "))
        return (struct conversion){"a DIMACS graph; its edges can be read", FROM_DIMACS("(NF>3?$4:1)")};
    /* The cost is the last number of an arc. In a problem of maximum flow, that is a capacity instead. */
    if (is_dimacs(head, "sp ") || is_dimacs(head, "min "))
        return (struct conversion){"a DIMACS graph; its arcs can be read", FROM_DIMACS("$NF") DIRECTED};
    if (is_dimacs(head, "max "))
        return (struct conversion){"a DIMACS graph; its arcs can be read, at a cost of 1 each",
                                   FROM_DIMACS("1") DIRECTED};
    if (is_ldtk(head))
        return (struct conversion){
            "an LDtk file; jq can extract its first IntGrid layer, to be read with --walls and --open",
            "jq -r 'first(..|objects|select(.intGridCsv[0]))//error(\"no IntGrid here\")|.__cWid as "
            "$w|.intGridCsv|range(0;length;$w) as $i|.[$i:$i+$w]|@csv' FILE | mazesolve"};
    if (is_tiled(head))
        return (struct conversion){
            "a Tiled map; export each layer as CSV, and name the wall tiles of one with --walls",
            "QT_QPA_PLATFORM=offscreen tiled --export-map csv FILE FILE.csv"};
    return (struct conversion){0};
}

/* Whether a path still names the same file when it is copied from a message and put between single quotes.
 * A path in /dev may be a pipe, which cannot be read a second time. */
static bool can_be_pasted(const char *path) {
    for (struct slice rest = {path, strlen(path)}; rest.size;) {
        const uint32_t code = take_character(&rest);
        if (is_control(code) || code == '\\' || code == '\'')
            return false;
    }
    return strncmp(path, "/dev/", strlen("/dev/")) != 0;
}

/* Writes the command with the path in place of FILE. Returns false if that does not fit. */
static bool fill_in(char *text, size_t capacity, const char *command, const char *path) {
    /* A program would take a name that begins with a dash for an option, and awk would take a name that holds
     * = for an assignment. */
    const char *prefix = path[0] == '-' || (path[0] != '/' && strchr(path, '=')) ? "./" : "";
    size_t size = 0;
    for (const char *at; size < capacity && (at = strstr(command, "FILE")); command = at + strlen("FILE"))
        size += (size_t)snprintf(text + size, capacity - size, "%.*s'%s%s'", (int)(at - command), command,
                                 prefix, path);
    return size < capacity && (size_t)snprintf(text + size, capacity - size, "%s", command) < capacity - size;
}

bool check_not_foreign(const struct reading *reading) {
    const struct conversion conversion = conversion_for(
        (struct slice){source_bytes(&reading->source), MIN(source_size(&reading->source), HEAD_BYTES)});
    if (!conversion.format)
        return true;
    char command[sizeof reading->error->text];
    const size_t room = sizeof command - strlen("this is : ") - strlen(conversion.format);
    const bool names_file = reading->path && can_be_pasted(reading->path) &&
                            fill_in(command, room, conversion.command, reading->path);
    return FAIL_AT(reading->error, NOWHERE, "this is %s: %s", conversion.format,
                   names_file ? command : conversion.command);
}
