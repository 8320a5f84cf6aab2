/**
 * Python that defines `bytecode_of`. It gives a source's compiled code as a line of hex digits, so that its tests need
 * not each compile it. It gives nothing where a program could tell the difference:
 *
 * - a long source, whose compiling takes memory that counts against the limit;
 * - one that gets a warning, which a run prints;
 * - one with a constant set, whose order may change when it is stored.
 */
export const WRITE_BYTECODE = `import marshal, warnings
def has_set(code):
    return any(type(value) is frozenset or type(value) is type(code) and has_set(value) for value in code.co_consts)
def bytecode_of(source):
    if len(source) > 16384:
        return b""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            code = compile(source, "", "exec")
        return b"" if has_set(code) else marshal.dumps(code).hex().encode()
    except Exception:
        return b""
`;

/** Python that defines `bytecode_in`, which loads the second line of a file, if it has one, as the code of `name`. */
export const READ_BYTECODE = `import _imp, marshal
def bytecode_in(path, name):
    with open(path, "rb", 0) as file:
        digits = file.read().partition(b"\\n")[2]
    if digits:
        code = marshal.loads(bytes.fromhex(digits.decode()))
        _imp._fix_co_filename(code, name)
        return code
`;
