<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>warpglass</name>
    <message>
        <source>Cannot read the archive %1, which may be damaged or cut short: %2.</source>
        <translation>无法读取压缩包 %1，它可能已损坏或不完整：%2。</translation>
    </message>
    <message>
        <source>The archive %1 holds more than %2 files or %3.</source>
        <translation>压缩包 %1 中的文件超过 %2 个，或总量超过 %3。</translation>
    </message>
    <message>
        <source>%1 is larger than %2, the most that Warpglass reads for this kind of file.</source>
        <translation>%1 超过了 %2，这是 Warpglass 读取此类文件的上限。</translation>
    </message>
    <message>
        <source>The run left no tensors, so none was saved.</source>
        <translation>这次运行没有留下张量，因此未保存任何张量。</translation>
    </message>
    <message>
        <source>Say what to vary, as in --over n=1000,2000.</source>
        <translation>请指定要改变的设置，例如 --over n=1000,2000。</translation>
    </message>
    <message>
        <source>--save takes the tensors of one run, and a sweep has many.</source>
        <translation>--save 只保存单次运行的张量，而遍历包含多次运行。</translation>
    </message>
    <message>
        <source>Every point was refused. The first: %1</source>
        <translation>所有点都被拒绝了。第一个点的原因：%1</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>%1 is there already, and is left as it is.</source>
        <translation>%1 已存在，保持原样。</translation>
    </message>
    <message>
        <source>The name %1 must end in %2.</source>
        <translation>名称 %1 必须以 %2 结尾。</translation>
    </message>
    <message>
        <source>%1 is a teacher&apos;s copy of an exercise, and is left as it is.</source>
        <translation>%1 是练习的教师版，保持原样。</translation>
    </message>
    <message>
        <source>--jobs takes a whole number from 1 to %1, not “%2”.</source>
        <translation>--jobs 的值应为 1 到 %1 的整数，不能是“%2”。</translation>
    </message>
    <message>
        <source>Name an exercise and a folder or a zip, and then --csv FILE or --feedback FOLDER for a class, or --gradescope FILE for one student.</source>
        <translation>请指定一个练习和一个文件夹或 zip 文件；批改全班时加 --csv FILE 或 --feedback FOLDER，批改一名学生时加 --gradescope FILE。</translation>
    </message>
    <message>
        <source>The feedback would lie among the submissions in %1. Choose another folder.</source>
        <translation>反馈会与 %1 中的作业混在一起。请另选一个文件夹。</translation>
    </message>
    <message>
        <source>--starter, --copy and --handout take an exercise alone, and --page and --json one with your code.</source>
        <translation>--starter、--copy 和 --handout 只需要练习本身；--page 和 --json 需要练习和你的代码。</translation>
    </message>
    <message>
        <source>It printed what is expected, and no mistake was found.</source>
        <translation>它的输出与预期一致，也没有发现错误。</translation>
    </message>
    <message>
        <source>It ended with status 0, and no mistake was found.</source>
        <translation>它以状态 0 结束，也没有发现错误。</translation>
    </message>
    <message>
        <source>Name an operation, a folder and a CSV file: warpglass-cli grade OPERATION FOLDER --csv FILE. For whole programs, give --programs in place of the operation.</source>
        <translation>请指定运算、文件夹和 CSV 文件：warpglass-cli grade OPERATION FOLDER --csv FILE。若是完整程序，请用 --programs 代替运算。</translation>
    </message>
    <message>
        <source>It has more than %1 source files, or more than %2 of them.</source>
        <translation>它的源文件超过 %1 个，或总量超过 %2。</translation>
    </message>
    <message>
        <source>Skipping %1, which is a link out of its folder.</source>
        <translation>跳过 %1，它是指向所在文件夹之外的链接。</translation>
    </message>
    <message>
        <source>Skipping %1, which is a link or has no plain path within its archive.</source>
        <translation>跳过 %1：它是链接，或其路径不是压缩包内的普通路径。</translation>
    </message>
    <message>
        <source>The submissions hold more than %1 of source code.</source>
        <translation>这些作业的源代码超过 %1。</translation>
    </message>
    <message>
        <source>There are two files “%1”.</source>
        <translation>有两个名为“%1”的文件。</translation>
    </message>
    <message>
        <source>Skipping %1, which holds nothing to compile.</source>
        <translation>跳过 %1，其中没有可编译的内容。</translation>
    </message>
    <message>
        <source>%1 holds no submission.</source>
        <translation>%1 中没有作业。</translation>
    </message>
    <message>
        <source>Name a lesson&apos;s file.</source>
        <translation>请指定课程文件。</translation>
    </message>
    <message>
        <source>A recording is made on a GPU, and this run has none.</source>
        <translation>录制需要 GPU，而这次运行没有 GPU。</translation>
    </message>
    <message>
        <source>Name a command: %1. See warpglass-cli --help.</source>
        <translation>请指定命令：%1。参见 warpglass-cli --help。</translation>
    </message>
    <message>
        <source>“%1” is not a command. The commands are %2.</source>
        <translation>“%1”不是命令。可用的命令有 %2。</translation>
    </message>
    <message>
        <source>The host ran out of memory.</source>
        <translation>主机内存不足。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Name a program&apos;s source files, or a program that build has made.</source>
        <translation>请给出程序的源文件，或由 build 构建的程序。</translation>
    </message>
    <message>
        <source>%1 holds no whole program. Give it to warpglass-cli run.</source>
        <translation>%1 中没有完整的程序。请把它交给 warpglass-cli run。</translation>
    </message>
    <message>
        <source>Name the command that builds, as in: warpglass-cli build -- make</source>
        <translation>请给出用于构建的命令，例如：warpglass-cli build -- make</translation>
    </message>
    <message>
        <source>Cannot start %1: %2.</source>
        <translation>无法启动 %1：%2。</translation>
    </message>
    <message>
        <source>Cannot read the folder %1: %2.</source>
        <translation>无法读取文件夹 %1：%2。</translation>
    </message>
    <message>
        <source>The folder %1 holds no .cu file.</source>
        <translation>文件夹 %1 中没有 .cu 文件。</translation>
    </message>
    <message>
        <source>Skipping %1, which is no .cu file.</source>
        <translation>%1 不是 .cu 文件，已跳过。</translation>
    </message>
    <message>
        <source>Cannot write to standard output: %1.</source>
        <translation>无法写入标准输出：%1。</translation>
    </message>
    <message>
        <source>Launch %1</source>
        <translation>第 %1 次启动</translation>
    </message>
    <message>
        <source>The recorded answers are damaged. Get a fresh copy of the exercise.</source>
        <translation>记录的答案已损坏。请重新获取这份练习。</translation>
    </message>
    <message>
        <source>There is no code to check.</source>
        <translation>没有可检查的代码。</translation>
    </message>
    <message>
        <source>It is unclear which of these to check: %1. Keep just one with the name %2.</source>
        <translation>不清楚该检查哪一个：%1。请只保留一个名为 %2 的文件。</translation>
    </message>
    <message>
        <source>“%1” is not one of %2.</source>
        <translation>“%1”不是 %2 之一。</translation>
    </message>
    <message>
        <source>speed takes a multiple of the solution&apos;s time, as in 1.25x, or a time, as in 40 us.</source>
        <translation>speed 的值应为参考解答耗时的倍数（如 1.25x）或一个时间（如 40 us）。</translation>
    </message>
    <message>
        <source>An exercise needs a title after “# ”, and parts that each start with “## ”.</source>
        <translation>练习需要写在“# ”之后的标题，以及各以“## ”开头的若干部分。</translation>
    </message>
    <message>
        <source>A block of input or output here has no “run:” or “exec:” line after it.</source>
        <translation>这里有一个输入块或输出块，其后没有“run:”或“exec:”行。</translation>
    </message>
    <message>
        <source>This part has no “run:” or “exec:” line.</source>
        <translation>这一部分没有“run:”或“exec:”行。</translation>
    </message>
    <message>
        <source>“%1” is not a plain file name.</source>
        <translation>“%1”不是普通的文件名。</translation>
    </message>
    <message>
        <source>This belongs before the first part.</source>
        <translation>这应写在第一部分之前。</translation>
    </message>
    <message>
        <source>Options go above the part&apos;s sizes.</source>
        <translation>选项应写在该部分的各个规模之前。</translation>
    </message>
    <message>
        <source>A part has %1 points at the most.</source>
        <translation>一个部分最多 %1 分。</translation>
    </message>
    <message>
        <source>This belongs in a part, which starts with “## ”.</source>
        <translation>这应写在以“## ”开头的某个部分之中。</translation>
    </message>
    <message>
        <source>“otherwise:” follows the check that it is about.</source>
        <translation>“otherwise:”应紧随它所说明的检查。</translation>
    </message>
    <message>
        <source>An exercise has either “run:” lines, for kernels, or “exec:” lines, for a program.</source>
        <translation>一个练习要么用“run:”行（核函数），要么用“exec:”行（程序）。</translation>
    </message>
    <message>
        <source>Only a whole program has standard input.</source>
        <translation>只有完整程序才有标准输入。</translation>
    </message>
    <message>
        <source>An exercise has %1 sizes at the most.</source>
        <translation>一个练习最多有 %1 个规模。</translation>
    </message>
    <message>
        <source>An exercise needs a block marked “starter”.</source>
        <translation>练习需要一个标为“starter”的代码块。</translation>
    </message>
    <message>
        <source>Only an exercise of whole programs, with “exec:” lines, can have several files.</source>
        <translation>只有使用“exec:”行的完整程序练习才能有多个文件。</translation>
    </message>
    <message>
        <source>This part is held against the solution, but there is no block marked “solution”.</source>
        <translation>这一部分要与参考解答对照，但没有标为“solution”的代码块。</translation>
    </message>
    <message>
        <source>A program is judged by what it prints, so it has no buffers to compare.</source>
        <translation>程序按其打印的内容评判，因此没有可比较的缓冲区。</translation>
    </message>
    <message>
        <source>With --inspect off there are no findings to avoid.</source>
        <translation>使用 --inspect off 时，没有可供 avoid 判断的诊断。</translation>
    </message>
    <message>
        <source>This part has no reference. Name an operation, give a block marked “output”, or give a solution and, for a kernel, the buffers to “compare:”.</source>
        <translation>这一部分没有参考结果。请指定一个运算，或给出标为“output”的块，或给出参考解答（核函数还需用“compare:”列出缓冲区）。</translation>
    </message>
    <message>
        <source>The sizes have been changed since the answers were recorded. Get a fresh copy of the exercise.</source>
        <translation>记录答案之后，规模被改动过。请重新获取这份练习。</translation>
    </message>
    <message>
        <source>%1, line %2: %3</source>
        <translation>%1，第 %2 行：%3</translation>
    </message>
    <message>
        <source>Every part is hidden, so students would have nothing to check.</source>
        <translation>所有部分都是隐藏的，学生将没有可检查的内容。</translation>
    </message>
    <message>
        <source>With the solution&apos;s answers the students&apos; copy would be larger than %1. Compare smaller buffers.</source>
        <translation>加上参考解答的答案后，学生版将超过 %1。请比较较小的缓冲区。</translation>
    </message>
    <message>
        <source>Its output ends where “%1” is expected.</source>
        <translation>它的输出在应有“%1”的地方结束了。</translation>
    </message>
    <message>
        <source>Line %1 of its output has “%2”, where no more is expected.</source>
        <translation>它的输出第 %1 行有“%2”，而此处不应再有内容。</translation>
    </message>
    <message>
        <source>Line %1 of its output has “%2”, where “%3” is expected.</source>
        <translation>它的输出第 %1 行是“%2”，而此处应为“%3”。</translation>
    </message>
    <message>
        <source>The exercise&apos;s own solution does not pass “%1”. %2</source>
        <translation>练习自带的参考解答没有通过“%1”。%2</translation>
    </message>
    <message>
        <source>The exercise cannot be run at “%1”. %2</source>
        <translation>练习无法在“%1”下运行。%2</translation>
    </message>
    <message>
        <source>It writes no buffer “%1” to compare.</source>
        <translation>它没有写入可供比较的缓冲区“%1”。</translation>
    </message>
    <message>
        <source>Its time could not be estimated.</source>
        <translation>无法估算它的耗时。</translation>
    </message>
    <message>
        <source>There is no reference to compare its result with.</source>
        <translation>没有可与其结果比较的参考结果。</translation>
    </message>
    <message>
        <source>The result is right, but this part asks for more.</source>
        <translation>结果正确，但这一部分还有其他要求。</translation>
    </message>
    <message>
        <source>Its time: %1.</source>
        <translation>它的耗时：%1。</translation>
    </message>
    <message>
        <source>It is right, but misses the goal of %1.</source>
        <translation>结果正确，但没有达到 %1 的目标。</translation>
    </message>
    <message>
        <source>It is right, and meets the goal of %1.</source>
        <translation>结果正确，并达到了 %1 的目标。</translation>
    </message>
    <message>
        <source>It is fast enough, but speed counts only once it is right at every size.</source>
        <translation>它足够快，但只有在每个规模下都正确，速度才计分。</translation>
    </message>
    <message>
        <source>There is no exercise “%1”. The exercises are: %2.</source>
        <translation>没有练习“%1”。现有的练习：%2。</translation>
    </message>
    <message>
        <source>An exercise cannot use %1.</source>
        <translation>练习不能使用 %1。</translation>
    </message>
    <message>
        <source>--help and --version describe no experiment.</source>
        <translation>--help 和 --version 不能用来描述实验。</translation>
    </message>
    <message>
        <source>An exercise is one file, so it cannot read %1. Give the values as a list.</source>
        <translation>练习是单个文件，因此不能读取 %1。请以列表给出这些值。</translation>
    </message>
    <message>
        <source>It made no progress for %1.</source>
        <translation>它在 %1 内没有任何进展。</translation>
    </message>
    <message>
        <source>Host code</source>
        <translation>主机代码</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>A whole program has its own host code.</source>
        <translation>完整的程序自带主机代码。</translation>
    </message>
    <message>
        <source>This kernel came from a file. Press Run to compile it and see its host program.</source>
        <translation>这个核函数来自文件。点击“运行”即可编译，并查看它的主机程序。</translation>
    </message>
    <message>
        <source>Copied.</source>
        <translation>已复制。</translation>
    </message>
    <message>
        <source>Save the host program</source>
        <translation>保存主机程序</translation>
    </message>
    <message>
        <source>Saved.</source>
        <translation>已保存。</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Set algorithm to search, to time each of them.</source>
        <translation>把 algorithm 设为 search，即可为每种算法计时。</translation>
    </message>
    <message>
        <source>not reached</source>
        <translation>未执行到</translation>
    </message>
    <message>
        <source>Algorithms, in the heuristic&apos;s order</source>
        <translation>算法（按启发式排序）</translation>
    </message>
    <message>
        <source>math</source>
        <translation>数学模式</translation>
    </message>
    <message>
        <source>workspace</source>
        <translation>工作空间</translation>
    </message>
    <message>
        <source>error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Library call</source>
        <translation>库调用</translation>
    </message>
    <message>
        <source>Run the implementation %1 to see its call to %2: each argument, and the status.</source>
        <translation>运行实现 %1，即可查看它对 %2 的调用：每个参数，以及状态。</translation>
    </message>
    <message>
        <source>This operation calls no library.</source>
        <translation>这个运算不调用库。</translation>
    </message>
    <message>
        <source>host calls</source>
        <translation>主机调用</translation>
    </message>
    <message>
        <source>host waits</source>
        <translation>主机等待</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>to the GPU</source>
        <translation>传到 GPU</translation>
    </message>
    <message>
        <source>to the host</source>
        <translation>传到主机</translation>
    </message>
    <message>
        <source>%1 is called at %2 and returns at %3, after %4.</source>
        <translation>%1 在 %2 被调用，在 %3 返回，历时 %4。</translation>
    </message>
    <message>
        <source>%1 runs from %2 to %3, for %4.</source>
        <translation>%1 从 %2 运行到 %3，历时 %4。</translation>
    </message>
    <message>
        <source>%1 is copied from %2 to %3, in %4.</source>
        <translation>%1 的复制从 %2 持续到 %3，历时 %4。</translation>
    </message>
    <message>
        <source>Estimated: %1</source>
        <translation>估算：%1</translation>
    </message>
    <message>
        <source>%1, between two events.</source>
        <translation>%1（两个事件之间）。</translation>
    </message>
    <message>
        <source>One pass, by the host&apos;s clock and by events on the GPU.</source>
        <translation>单次执行，由主机时钟和 GPU 上的事件计时。</translation>
    </message>
    <message>
        <source>One pass, not the median. A bar includes any wait for the bus or the GPU.</source>
        <translation>单次执行，并非中位数。时间条包含等待总线或 GPU 的时间。</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Stream %1</source>
        <translation>流 %1</translation>
    </message>
    <message>
        <source>%1 streams take %2; one stream takes %3, %4 times as long.</source>
        <translation>%1 个流用时 %2；单个流用时 %3，是前者的 %4 倍。</translation>
    </message>
    <message>
        <source>The GPU finishes after %1.</source>
        <translation>GPU 在 %1 后完成。</translation>
    </message>
    <message>
        <source>The host is free %1 before the GPU has finished.</source>
        <translation>主机比 GPU 早 %1 空闲下来。</translation>
    </message>
    <message>
        <source>The GPU finishes as fast as the host can make its calls.</source>
        <translation>主机的调用发得多快，GPU 就完成得多快。</translation>
    </message>
    <message>
        <source>%1 returns: %2</source>
        <translation>%1 返回：%2</translation>
    </message>
    <message>
        <source>the GPU finishes: %1</source>
        <translation>GPU 完成：%1</translation>
    </message>
    <message>
        <source>the call returns: %1</source>
        <translation>调用返回：%1</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>This run was not timed, so it has no timeline.</source>
        <translation>这次运行没有计时，因此没有时间线。</translation>
    </message>
    <message>
        <source>This run has no estimate, so it has no timeline.</source>
        <translation>这次运行没有估算，因此没有时间线。</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Compare every later run with this one. Without a pin, each is compared with the run before it.</source>
        <translation>让之后的每次运行都与这一次对比。不固定时，每次运行与它的前一次对比。</translation>
    </message>
    <message>
        <source>a memory access</source>
        <translation>一次访存</translation>
    </message>
    <message>
        <source>the launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Left: %1. Right: %2.</source>
        <translation>左：%1。右：%2。</translation>
    </message>
    <message>
        <source>Unpin run %1</source>
        <translation>取消固定运行 %1</translation>
    </message>
    <message>
        <source>Pin this run</source>
        <translation>固定这次运行</translation>
    </message>
    <message>
        <source>This run came from a file. Run it to see its pictures.</source>
        <translation>这次运行来自文件。重新运行即可看到图示。</translation>
    </message>
    <message>
        <source>Run %1: %2</source>
        <translation>运行 %1：%2</translation>
    </message>
    <message>
        <source>%1 ✗ wrong</source>
        <translation>%1 ✗ 错误</translation>
    </message>
    <message>
        <source>The first warp, %1</source>
        <translation>第一个线程束，%1</translation>
    </message>
    <message>
        <source>The output&apos;s corner; each colour is a warp</source>
        <translation>输出的一角；每种颜色是一个线程束</translation>
    </message>
    <message>
        <source>Change the kernel, a size or the launch, and press Run: that run will stand beside this one.</source>
        <translation>修改核函数、尺寸或启动配置，再点击“运行”：新的运行会与这一次并排显示。</translation>
    </message>
    <message>
        <source>measured time</source>
        <translation>实测耗时</translation>
    </message>
    <message>
        <source>estimated time</source>
        <translation>估算耗时</translation>
    </message>
    <message>
        <source>%1 (not calibrated)</source>
        <translation>%1（未校准）</translation>
    </message>
    <message>
        <source>a tie</source>
        <translation>不分高下</translation>
    </message>
    <message>
        <source>same</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>▼ none left</source>
        <translation>▼ 已消除</translation>
    </message>
    <message>
        <source>▲ new</source>
        <translation>▲ 新出现</translation>
    </message>
    <message>
        <source>sectors loaded</source>
        <translation>读取的扇区</translation>
    </message>
    <message>
        <source>sectors stored</source>
        <translation>写入的扇区</translation>
    </message>
    <message>
        <source>bank conflicts in loads</source>
        <translation>读取时的存储体冲突</translation>
    </message>
    <message>
        <source>bank conflicts in stores</source>
        <translation>写入时的存储体冲突</translation>
    </message>
    <message>
        <source>global load requests</source>
        <translation>全局读取请求</translation>
    </message>
    <message>
        <source>global store requests</source>
        <translation>全局写入请求</translation>
    </message>
    <message>
        <source>shared load requests</source>
        <translation>共享读取请求</translation>
    </message>
    <message>
        <source>shared store requests</source>
        <translation>共享写入请求</translation>
    </message>
    <message>
        <source>divergent branches</source>
        <translation>发散的分支</translation>
    </message>
    <message>
        <source>atomic requests</source>
        <translation>原子操作请求</translation>
    </message>
    <message>
        <source>barriers</source>
        <translation>屏障</translation>
    </message>
    <message>
        <source>PTX instructions</source>
        <translation>PTX 指令</translation>
    </message>
    <message>
        <source>threads</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>registers a thread</source>
        <translation>每线程寄存器数</translation>
    </message>
    <message>
        <source>occupancy, %</source>
        <translation>占用率（%）</translation>
    </message>
    <message>
        <source>relative error</source>
        <translation>相对误差</translation>
    </message>
    <message>
        <source>Card</source>
        <translation>显卡</translation>
    </message>
    <message>
        <source>The card that times are estimated for. The simulator has its limits and its architecture.</source>
        <translation>耗时按这款显卡估算。模拟器也采用它的限制和架构。</translation>
    </message>
    <message>
        <source>This GPU</source>
        <translation>此 GPU</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Kernels run on the simulator, with a GPU&apos;s results and estimates of its times. %1</source>
        <translation>核函数在模拟器上运行，结果与 GPU 相同，耗时则是估算的。%1</translation>
    </message>
    <message>
        <source>Add remote GPU…</source>
        <translation>添加远程 GPU…</translation>
    </message>
    <message>
        <source>Connecting with “%1”…</source>
        <translation>正在通过“%1”连接…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Connected, but the server has only the simulator. %1</source>
        <translation>已连接，但服务器上只有模拟器。%1</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Change the command…</source>
        <translation>修改命令…</translation>
    </message>
    <message>
        <source>Use this computer</source>
        <translation>使用本机</translation>
    </message>
    <message>
        <source>Add remote GPU</source>
        <translation>添加远程 GPU</translation>
    </message>
    <message>
        <source>Give the command that starts Warpglass on the server. It runs with no shell and cannot ask for a password, so log in with a key. For example:</source>
        <translation>请输入在服务器上启动 Warpglass 的命令。命令不经过 shell 执行，也无法询问密码，因此请用密钥登录。例如：</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Type a command first.</source>
        <translation>请先输入命令。</translation>
    </message>
    <message>
        <source>Simulator</source>
        <translation>模拟器</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>It runs the kernel&apos;s PTX on the CPU. %1</source>
        <translation>它在 CPU 上执行核函数的 PTX。%1</translation>
    </message>
    <message>
        <source>Looking for devices…</source>
        <translation>正在查找设备…</translation>
    </message>
    <message>
        <source>Choose a device</source>
        <translation>选择设备</translation>
    </message>
    <message>
        <source>Not connected: %1</source>
        <translation>未连接：%1</translation>
    </message>
    <message>
        <source>Connecting: %1</source>
        <translation>正在连接：%1</translation>
    </message>
    <message>
        <source>Connect: %1</source>
        <translation>连接：%1</translation>
    </message>
    <message>
        <source>Use a GPU on a server, through ssh or Slurm.</source>
        <translation>通过 ssh 或 Slurm 使用服务器上的 GPU。</translation>
    </message>
    <message>
        <source>runs</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>lanes</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>sectors</source>
        <translation>扇区</translation>
    </message>
    <message>
        <source>conflicts</source>
        <translation>冲突</translation>
    </message>
    <message>
        <source>≈ time</source>
        <translation>≈ 耗时</translation>
    </message>
    <message>
        <source>Runs: how often a warp ran the line. Lanes: active of 32, on average. Sectors: 32-byte pieces of global memory for each request. Conflicts: extra passes over shared memory&apos;s banks for each request. Time: the line&apos;s share of the estimate, without the launch&apos;s fixed cost.</source>
        <translation>次数：线程束执行该行的次数。通道：32 个通道中平均有几个活跃。扇区：每次请求涉及几段 32 字节的全局内存。冲突：每次请求要多访问几轮共享内存的存储体。耗时：该行在估算耗时中所占的比例，不含启动的固定开销。</translation>
    </message>
    <message>
        <source>Warps ran line %1 %2 times, with %3 of 32 lanes active on average.</source>
        <translation>线程束共执行第 %1 行 %2 次，32 个通道中平均有 %3 个活跃。</translation>
    </message>
    <message>
        <source>A request to global memory touched %1 sectors of 32 bytes.</source>
        <translation>每次全局内存请求涉及 %1 个 32 字节的扇区。</translation>
    </message>
    <message>
        <source>A request to shared memory took %1 extra passes for bank conflicts.</source>
        <translation>每次共享内存请求因存储体冲突多用了 %1 轮。</translation>
    </message>
    <message>
        <source>It takes an estimated %1 of the time, and asks most of: %2.</source>
        <translation>估算它占耗时的 %1，用得最多的是：%2。</translation>
    </message>
    <message>
        <source>Counts for each line</source>
        <translation>各行的计数</translation>
    </message>
    <message>
        <source>CUDA kernels and programs</source>
        <translation>CUDA 核函数和程序</translation>
    </message>
    <message>
        <source>C++ programs</source>
        <translation>C++ 程序</translation>
    </message>
    <message>
        <source>Built in. Type to change it.</source>
        <translation>内置源码，可直接修改。</translation>
    </message>
    <message>
        <source>Edited, not saved</source>
        <translation>已修改，未保存</translation>
    </message>
    <message>
        <source>%1, not saved</source>
        <translation>%1，未保存</translation>
    </message>
    <message>
        <source>This is another kernel, so it runs on its own.</source>
        <translation>这是另一个核函数，因此将独立运行。</translation>
    </message>
    <message>
        <source>Check it against “%1”</source>
        <translation>用“%1”校验</translation>
    </message>
    <message>
        <source>This has a main, so it runs as a whole program, confined.</source>
        <translation>这段代码含有 main，因此作为完整的程序在隔离环境中运行。</translation>
    </message>
    <message>
        <source>Run only its kernel</source>
        <translation>只运行其中的核函数</translation>
    </message>
    <message>
        <source>%1 changed on disk, and was loaded again.</source>
        <translation>%1 在磁盘上已更改，已重新加载。</translation>
    </message>
    <message>
        <source>%1 changed on disk, and the text here has edits of its own.</source>
        <translation>%1 在磁盘上已更改，而这里的源码也有修改。</translation>
    </message>
    <message>
        <source>Load the file</source>
        <translation>加载文件</translation>
    </message>
    <message>
        <source>Save the kernel</source>
        <translation>保存核函数</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>A file or values</source>
        <translation>文件或数值</translation>
    </message>
    <message>
        <source>The simulator&apos;s run</source>
        <translation>模拟器的结果</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Off is nvcc&apos;s --fmad=false, under which the simulator and a GPU round alike.</source>
        <translation>关闭相当于 nvcc 的 --fmad=false，此时模拟器与 GPU 的舍入一致。</translation>
    </message>
    <message>
        <source>YOUR KERNEL</source>
        <translation>你的核函数</translation>
    </message>
    <message>
        <source>Entry</source>
        <translation>入口</translation>
    </message>
    <message>
        <source>Which kernel of the text to run. Give a template its arguments, as in scale&lt;float,16&gt;.</source>
        <translation>要运行源码中的哪个核函数。模板需带上实参，例如 scale&lt;float,16&gt;。</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>参考值</translation>
    </message>
    <message>
        <source>What the output is checked against: an operation, whose tensors and sizes the arguments then name; a file or values; or, on a GPU, the simulator&apos;s run of the same text.</source>
        <translation>用什么来校验输出：某个运算（此时参数可引用它的张量和尺寸）；文件或数值；在 GPU 上还可以用模拟器运行同一份源码的结果。</translation>
    </message>
    <message>
        <source>Macros</source>
        <translation>宏</translation>
    </message>
    <message>
        <source>Separated by spaces, as in N=64 TILE=16.</source>
        <translation>用空格分隔，例如 N=64 TILE=16。</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>头文件</translation>
    </message>
    <message>
        <source>Folders in which #include looks, separated by spaces, as nvcc&apos;s -I.</source>
        <translation>#include 查找的文件夹，用空格分隔，相当于 nvcc 的 -I。</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>Further buffers for arguments and fields to name, as NAME=SPEC, separated by spaces.</source>
        <translation>供参数和字段引用的其他缓冲区，写作 NAME=SPEC，用空格分隔。</translation>
    </message>
    <message>
        <source>This text is from a file, so nothing is compiled until you press Run. Its arguments appear then.</source>
        <translation>这份源码来自文件，点击“运行”之后才会编译，届时会显示它的参数。</translation>
    </message>
    <message>
        <source>After a run, each buffer that the kernel writes gets a field for its reference.</source>
        <translation>运行之后，核函数写入的每个缓冲区都会有一个填写参考值的输入框。</translation>
    </message>
    <message>
        <source>ARGUMENTS</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>A buffer, such as f32[100], f32[40,70]:random or pitched:f32[40,70]; @FILE; or a buffer&apos;s name.</source>
        <translation>缓冲区，例如 f32[100]、f32[40,70]:random 或 pitched:f32[40,70]；@FILE；或缓冲区的名称。</translation>
    </message>
    <message>
        <source>Its fields in braces, such as {40,70,f32[40,70]:ones}.</source>
        <translation>在花括号中写出各字段，例如 {40,70,f32[40,70]:ones}。</translation>
    </message>
    <message>
        <source>A number, the name of one, or BUFFER.pitch.</source>
        <translation>数值、代表数值的名称，或 BUFFER.pitch。</translation>
    </message>
    <message>
        <source>Left empty, it takes the guess that is shown in grey.</source>
        <translation>留空则采用灰色显示的推测值。</translation>
    </message>
    <message>
        <source>SYMBOLS</source>
        <translation>符号</translation>
    </message>
    <message>
        <source>random, zeros, ones, iota, const:V, a list such as 1,2,3, or @FILE.</source>
        <translation>random、zeros、ones、iota、const:V、1,2,3 这样的列表，或 @FILE。</translation>
    </message>
    <message>
        <source>as declared</source>
        <translation>按声明</translation>
    </message>
    <message>
        <source>%1 is</source>
        <translation>%1 应为</translation>
    </message>
    <message>
        <source>What %1 must hold after the run: @FILE, const:V or a list such as 1,2,3.</source>
        <translation>运行后 %1 应有的内容：@FILE、const:V 或 1,2,3 这样的列表。</translation>
    </message>
    <message>
        <source>not checked</source>
        <translation>不校验</translation>
    </message>
    <message>
        <source>Fuse multiply-adds</source>
        <translation>融合乘加</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1: see line %2.</source>
        <translation>%1：见第 %2 行。</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>This program is built already. Its sources appear once it has run.</source>
        <translation>这个程序已经构建好了。运行之后会显示它的源代码。</translation>
    </message>
    <message>
        <source>The kernel&apos;s text appears once the form describes something that can run.</source>
        <translation>表单填写到可以运行时，这里就会显示核函数的源码。</translation>
    </message>
    <message>
        <source>A library does not publish its kernels&apos; text. Choose another kernel in the form, or “New kernel” in the Kernel menu.</source>
        <translation>库不公开其核函数的源码。请在表单中另选一个核函数，或在“核函数”菜单中选择“新建核函数”。</translation>
    </message>
    <message>
        <source>%1, read only</source>
        <translation>%1，只读</translation>
    </message>
    <message>
        <source>New kernel</source>
        <translation>新建核函数</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>Open a kernel or a program…</source>
        <translation>打开核函数或程序…</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open a kernel, or a program&apos;s files</source>
        <translation>打开核函数，或程序的各个文件</translation>
    </message>
    <message>
        <source>Source files (*.cu *.cuh *.cpp *.cc *.c *.h);;All files (*)</source>
        <translation>源文件 (*.cu *.cuh *.cpp *.cc *.c *.h);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save the kernel as…</source>
        <translation>核函数另存为…</translation>
    </message>
    <message>
        <source>Revert to the saved or built-in text</source>
        <translation>还原为已保存或内置的源码</translation>
    </message>
    <message>
        <source>Revert</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Counts beside each line</source>
        <translation>在每行旁显示计数</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>计数</translation>
    </message>
    <message>
        <source>PTX of the selected line</source>
        <translation>所选行的 PTX</translation>
    </message>
    <message>
        <source>PTX</source>
        <translation>PTX</translation>
    </message>
    <message>
        <source>The kernel&apos;s text</source>
        <translation>核函数的源码</translation>
    </message>
    <message>
        <source>Another file&apos;s text</source>
        <translation>另一个文件的内容</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Line %1 left no instructions of its own.</source>
        <translation>第 %1 行没有生成单独的指令。</translation>
    </message>
    <message>
        <source>This text is from a file. Run compiles it.</source>
        <translation>这份源码来自文件，点击“运行”即可编译。</translation>
    </message>
    <message>
        <source>Compiling…</source>
        <translation>正在编译…</translation>
    </message>
    <message>
        <source>There is no PTX until the text compiles.</source>
        <translation>源码编译通过后才有 PTX。</translation>
    </message>
    <message>
        <source>Select a line to see its PTX.</source>
        <translation>选中一行即可查看它的 PTX。</translation>
    </message>
    <message>
        <source>PTX of line %1, optimised</source>
        <translation>第 %1 行的 PTX（优化后）</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>From a file…</source>
        <translation>来自文件…</translation>
    </message>
    <message>
        <source>Arrays (*.npy *.csv);;All files (*)</source>
        <translation>数组 (*.npy *.csv);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Click to see this run in the views.</source>
        <translation>单击可在各视图中查看这次运行。</translation>
    </message>
    <message>
        <source>End exercise</source>
        <translation>结束练习</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Size %1 of %2…</source>
        <translation>第 %1 个规模，共 %2 个…</translation>
    </message>
    <message>
        <source>%1 points</source>
        <translation>%1 分</translation>
    </message>
    <message>
        <source>%1 of %2 points</source>
        <translation>%1 分（满分 %2）</translation>
    </message>
    <message>
        <source>Changed since the check</source>
        <translation>检查后有改动</translation>
    </message>
    <message>
        <source>Exercises</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>Unconfined, it can read and change whatever you can. Do you trust it?</source>
        <translation>不隔离时，你能读写的内容它都能读写。你信任它吗？</translation>
    </message>
    <message>
        <source>Run it unconfined</source>
        <translation>不隔离，直接运行</translation>
    </message>
    <message>
        <source>Exer&amp;cises</source>
        <translation>练习(&amp;C)</translation>
    </message>
    <message>
        <source>--task is for an exercise. Name one with --exercise.</source>
        <translation>--task 用于练习。请用 --exercise 指定一个练习。</translation>
    </message>
    <message>
        <source>&amp;Check</source>
        <translation>检查(&amp;C)</translation>
    </message>
    <message>
        <source>Back to the &amp;starter</source>
        <translation>回到初始代码(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Open an exercise…</source>
        <translation>打开练习(&amp;O)…</translation>
    </message>
    <message>
        <source>Open an exercise</source>
        <translation>打开练习</translation>
    </message>
    <message>
        <source>&amp;Export this view…</source>
        <translation>导出此视图(&amp;E)…</translation>
    </message>
    <message>
        <source>Copy this view&apos;s &amp;picture</source>
        <translation>复制此视图的图片(&amp;P)</translation>
    </message>
    <message>
        <source>Copy as &amp;command</source>
        <translation>复制为命令(&amp;C)</translation>
    </message>
    <message>
        <source>Save a picture of the &amp;window…</source>
        <translation>保存窗口截图(&amp;W)…</translation>
    </message>
    <message>
        <source>Save a picture of the window</source>
        <translation>保存窗口截图</translation>
    </message>
    <message>
        <source>Save the e&amp;xperiment…</source>
        <translation>保存实验(&amp;X)…</translation>
    </message>
    <message>
        <source>Save the experiment</source>
        <translation>保存实验</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Copy picture</source>
        <translation>复制图片</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>The command reads the code from files, and this text is not saved yet. Save it, and copy the command again.</source>
        <translation>该命令从文件读取代码，而这段代码尚未保存。请先保存，再重新复制命令。</translation>
    </message>
    <message>
        <source>Export: %1</source>
        <translation>导出：%1</translation>
    </message>
    <message>
        <source>TITLE</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>AXES</source>
        <translation>坐标轴</translation>
    </message>
    <message>
        <source>x</source>
        <translation>x</translation>
    </message>
    <message>
        <source>y</source>
        <translation>y</translation>
    </message>
    <message>
        <source>NAMES OF THE SERIES</source>
        <translation>数据系列名称</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>mm</source>
        <translation>mm</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高度</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Font size</source>
        <translation>字号</translation>
    </message>
    <message>
        <source>pt</source>
        <translation>pt</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>分辨率</translation>
    </message>
    <message>
        <source>dpi</source>
        <translation>dpi</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>图注</translation>
    </message>
    <message>
        <source>Scale of %1</source>
        <translation>%1 的刻度</translation>
    </message>
    <message>
        <source>linear</source>
        <translation>线性</translation>
    </message>
    <message>
        <source>log</source>
        <translation>对数</translation>
    </message>
    <message>
        <source>from</source>
        <translation>从</translation>
    </message>
    <message>
        <source>Start of %1</source>
        <translation>%1 的起点</translation>
    </message>
    <message>
        <source>to</source>
        <translation>到</translation>
    </message>
    <message>
        <source>End of %1</source>
        <translation>%1 的终点</translation>
    </message>
    <message>
        <source>The picture is on the clipboard.</source>
        <translation>图片已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Save %1…</source>
        <translation>保存 %1…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>%1 × %2 mm; as PNG, %3 × %4 pixels</source>
        <translation>%1 × %2 mm；PNG 为 %3 × %4 像素</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>Writing %1… Closing this dialog stops it.</source>
        <translation>正在写入 %1…关闭此对话框将中止写入。</translation>
    </message>
    <message>
        <source>A picture of %1 × %2 pixels is more than the %3 allowed. Lower the size or the resolution.</source>
        <translation>%1 × %2 像素的图片超出了上限 %3。请减小尺寸或降低分辨率。</translation>
    </message>
    <message>
        <source>Cannot write a picture to %1: the name must end in .png, .svg or .pdf.</source>
        <translation>无法把图片写入 %1：文件名必须以 .png、.svg 或 .pdf 结尾。</translation>
    </message>
    <message>
        <source>Cannot export to “%1”: the name must end in .png, .svg, .pdf or .csv.</source>
        <translation>无法导出到“%1”：文件名必须以 .png、.svg、.pdf 或 .csv 结尾。</translation>
    </message>
    <message>
        <source>A figure&apos;s side must be from %1 to %2 mm, not %3.</source>
        <translation>图的边长必须在 %1 到 %2 mm 之间，不能是 %3。</translation>
    </message>
    <message>
        <source>A figure&apos;s font size must be from %1 to %2 points, not %3.</source>
        <translation>图的字号必须在 %1 到 %2 磅之间，不能是 %3。</translation>
    </message>
    <message>
        <source>A figure&apos;s resolution must be from %1 to %2 dots per inch, not %3.</source>
        <translation>图的分辨率必须在 %1 到 %2 dpi 之间，不能是 %3。</translation>
    </message>
    <message>
        <source>An axis cannot run from %1 to %2: its end must be the greater.</source>
        <translation>坐标轴不能从 %1 到 %2：终点必须大于起点。</translation>
    </message>
    <message>
        <source>A logarithmic axis must start and end above 0.</source>
        <translation>对数坐标轴的起点和终点都必须大于 0。</translation>
    </message>
    <message>
        <source>lines %1 and %2</source>
        <translation>第 %1 行和第 %2 行</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>%1 times</source>
        <translation>%1 次</translation>
    </message>
    <message>
        <source>Counters, from the simulator</source>
        <translation>计数器（来自模拟器）</translation>
    </message>
    <message>
        <source>Counters, from simulating %1 of %2 blocks</source>
        <translation>计数器（模拟了 %2 个块中的 %1 个）</translation>
    </message>
    <message>
        <source>%1 requests, %2 sectors each</source>
        <translation>%1 次请求，每次 %2 个扇区</translation>
    </message>
    <message>
        <source>%1 requests, %2 conflicts each</source>
        <translation>%1 次请求，每次 %2 次冲突</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>%1 by warps, %2 lanes active</source>
        <translation>线程束执行 %1 条，%2 个通道活跃</translation>
    </message>
    <message>
        <source>Global loads</source>
        <translation>全局读取</translation>
    </message>
    <message>
        <source>Global stores</source>
        <translation>全局写入</translation>
    </message>
    <message>
        <source>Shared loads</source>
        <translation>共享读取</translation>
    </message>
    <message>
        <source>Shared stores</source>
        <translation>共享写入</translation>
    </message>
    <message>
        <source>Atomics</source>
        <translation>原子操作</translation>
    </message>
    <message>
        <source>%1 requests</source>
        <translation>%1 次请求</translation>
    </message>
    <message>
        <source>Barriers</source>
        <translation>屏障</translation>
    </message>
    <message>
        <source>Branches</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>%1, of which %2 diverged</source>
        <translation>%1 次，其中 %2 次发散</translation>
    </message>
    <message>
        <source>✓ The inspection found nothing to change.</source>
        <translation>✓ 检查未发现需要修改之处。</translation>
    </message>
    <message>
        <source>This run was not inspected, so it has no findings and no counters.</source>
        <translation>这次运行未经检查，因此没有诊断和计数器。</translation>
    </message>
    <message>
        <source>Printed by the kernel</source>
        <translation>核函数打印的内容</translation>
    </message>
    <message>
        <source>… and %1 more lines.</source>
        <translation>……另有 %1 行。</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>If it does hang, Stop or the timeout ends it.</source>
        <translation>如果真的卡住，可以点击“停止”或等待超时。</translation>
    </message>
    <message>
        <source>Click a finding to select it, and again to see its line.</source>
        <translation>单击选中一条诊断，再次单击可查看对应的代码行。</translation>
    </message>
    <message>
        <source>Run on the GPU anyway</source>
        <translation>仍在 GPU 上运行</translation>
    </message>
    <message>
        <source>LAUNCH</source>
        <translation>启动配置</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>块</translation>
    </message>
    <message>
        <source>The threads of one block, along x, y and z. The arrow keys and the wheel count.</source>
        <translation>一个线程块在 x、y、z 方向上的线程数。可用方向键和滚轮增减。</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>The blocks of the launch, along x, y and z. The arrow keys and the wheel count.</source>
        <translation>这次启动在 x、y、z 方向上的线程块数。可用方向键和滚轮增减。</translation>
    </message>
    <message>
        <source>Use the fewest blocks that cover the data, whatever the sizes and the block.</source>
        <translation>无论尺寸和线程块如何变化，都用最少的线程块覆盖数据。</translation>
    </message>
    <message>
        <source>Shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>Bytes of dynamic shared memory for each block.</source>
        <translation>每个线程块的动态共享内存字节数。</translation>
    </message>
    <message>
        <source>The library chooses its own kernels, grids and blocks.</source>
        <translation>库会自行选择核函数、网格和线程块。</translation>
    </message>
    <message>
        <source>Fit the grid to the data</source>
        <translation>网格随数据调整</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>运算</translation>
    </message>
    <message>
        <source>What to compute.</source>
        <translation>计算什么。</translation>
    </message>
    <message>
        <source>How to compute it. A † marks a kernel with a deliberate mistake.</source>
        <translation>如何计算。† 表示故意写错的核函数。</translation>
    </message>
    <message>
        <source>Your program</source>
        <translation>你的程序</translation>
    </message>
    <message>
        <source>Your kernel</source>
        <translation>你的核函数</translation>
    </message>
    <message>
        <source>SIZES</source>
        <translation>尺寸</translation>
    </message>
    <message>
        <source>More parameters</source>
        <translation>更多参数</translation>
    </message>
    <message>
        <source>Fewer parameters</source>
        <translation>收起参数</translation>
    </message>
    <message>
        <source>INPUTS</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>What it holds before the run: random, zeros, ones, iota (0, 1, 2…), const:V, a list of numbers in storage order, or @FILE for a .npy or CSV file.</source>
        <translation>运行前的内容：random、zeros、ones、iota（0, 1, 2…）、const:V、按存储顺序排列的数值列表，或用 @FILE 指定 .npy 或 CSV 文件。</translation>
    </message>
    <message>
        <source>Read %1 from a file</source>
        <translation>从文件读取 %1</translation>
    </message>
    <message>
        <source>Arrays (*.npy *.csv *.tsv *.txt *.mtx);;All files (*)</source>
        <translation>数组 (*.npy *.csv *.tsv *.txt *.mtx);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Checking and timing</source>
        <translation>校验与计时</translation>
    </message>
    <message>
        <source>Hide checking and timing</source>
        <translation>收起校验与计时</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>For random inputs. It gives the same numbers on every machine.</source>
        <translation>用于随机输入。同一种子在任何机器上都生成相同的数。</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>Allows an error of this times max(1, |reference|), in place of the bound that follows from the types.</source>
        <translation>允许的误差为此值乘以 max(1, |参考值|)，取代根据类型推出的误差界。</translation>
    </message>
    <message>
        <source>Inspect</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>How many blocks the simulator examines for counters and findings: auto has about a second&apos;s budget.</source>
        <translation>模拟器检查多少个线程块来得出计数和诊断：auto 大约用时一秒。</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>The number of timed launches.</source>
        <translation>计时的启动次数。</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>The number of launches before the timed ones.</source>
        <translation>开始计时之前的启动次数。</translation>
    </message>
    <message>
        <source>Cache</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>On a GPU, cold flushes the L2 cache between samples.</source>
        <translation>在 GPU 上，cold 会在两次采样之间清空 L2 缓存。</translation>
    </message>
    <message>
        <source>Timeout</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>The seconds that your own kernel may take.</source>
        <translation>你自己的核函数最多可运行的秒数。</translation>
    </message>
    <message>
        <source>There is nothing to animate. %1</source>
        <translation>没有可制成动画的内容。%1</translation>
    </message>
    <message>
        <source>&amp;Hand out</source>
        <translation>生成讲义(&amp;H)</translation>
    </message>
    <message>
        <source>Run the whole lesson, for a web page…</source>
        <translation>运行整个课程并生成网页…</translation>
    </message>
    <message>
        <source>Run the whole lesson, for a PDF…</source>
        <translation>运行整个课程并生成 PDF…</translation>
    </message>
    <message>
        <source>The lesson&apos;s questions as a web page…</source>
        <translation>将课程的问题存为网页…</translation>
    </message>
    <message>
        <source>The lesson&apos;s questions as a PDF…</source>
        <translation>将课程的问题存为 PDF…</translation>
    </message>
    <message>
        <source>The history as a web page…</source>
        <translation>将历史存为网页…</translation>
    </message>
    <message>
        <source>The history as a PDF…</source>
        <translation>将历史存为 PDF…</translation>
    </message>
    <message>
        <source>Stepping as an animation…</source>
        <translation>将单步存为动画…</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>Hand out</source>
        <translation>生成讲义</translation>
    </message>
    <message>
        <source>Making the handout…</source>
        <translation>正在生成讲义…</translation>
    </message>
    <message>
        <source>This run was recorded on %1, not made on this computer.</source>
        <translation>这次运行是在 %1 上录制的，并非在本机运行。</translation>
    </message>
    <message>
        <source>The step “%1” has no answer to hand out. %2</source>
        <translation>步骤“%1”没有可写入讲义的答案。%2</translation>
    </message>
    <message>
        <source>The history has no run to hand out.</source>
        <translation>历史中没有可写入讲义的运行。</translation>
    </message>
    <message>
        <source>There is no lesson to hand out. Name one with --lesson.</source>
        <translation>没有可生成讲义的课程。请用 --lesson 指定一个。</translation>
    </message>
    <message>
        <source>Cannot write an animation to “%1”: the name must end in .png.</source>
        <translation>无法将动画写入“%1”：文件名必须以 .png 结尾。</translation>
    </message>
    <message>
        <source>Cannot write a handout to “%1”: the name must end in .html or .pdf.</source>
        <translation>无法将讲义写入“%1”：文件名必须以 .html 或 .pdf 结尾。</translation>
    </message>
    <message>
        <source>%1 (an excerpt)</source>
        <translation>%1（节选）</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Point at the picture to see which thread is there.</source>
        <translation>将指针移到图上，查看该处对应的线程。</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>答案</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>%1 takes one of %2, not “%3”.</source>
        <translation>%1 的值应为 %2 之一，不能是“%3”。</translation>
    </message>
    <message>
        <source>Warpglass will be in %1 the next time it starts.</source>
        <translation>Warpglass 下次启动时将使用所选语言：%1。</translation>
    </message>
    <message>
        <source>Map of the launch</source>
        <translation>启动映射图</translation>
    </message>
    <message>
        <source>near %1</source>
        <translation>%1 附近</translation>
    </message>
    <message>
        <source>%1 is written by %2</source>
        <translation>%1 的写入者：%2</translation>
    </message>
    <message>
        <source>%1: %2, among others by %3</source>
        <translation>%1：%2，写入者包括%3</translation>
    </message>
    <message>
        <source>Not every block could be observed, so the list would be incomplete. %1</source>
        <translation>有些线程块未能观测，因此列表会不完整。%1</translation>
    </message>
    <message>
        <source>%1 of %2 blocks observed.</source>
        <translation>已观测 %2 个块中的 %1 个。</translation>
    </message>
    <message>
        <source>1 thread writes out of range.</source>
        <translation>1 个线程越界写入。</translation>
    </message>
    <message>
        <source>%1 threads write out of range.</source>
        <translation>%1 个线程越界写入。</translation>
    </message>
    <message>
        <source>1 element is never written.</source>
        <translation>1 个元素从未被写入。</translation>
    </message>
    <message>
        <source>%1 elements are never written.</source>
        <translation>%1 个元素从未被写入。</translation>
    </message>
    <message>
        <source>1 element is written by several threads.</source>
        <translation>1 个元素被多个线程写入。</translation>
    </message>
    <message>
        <source>%1 elements are written by several threads.</source>
        <translation>%1 个元素被多个线程写入。</translation>
    </message>
    <message>
        <source>A thread writes %1 elements on average.</source>
        <translation>每个线程平均写入 %1 个元素。</translation>
    </message>
    <message>
        <source>Every element is written by one thread.</source>
        <translation>每个元素恰好由一个线程写入。</translation>
    </message>
    <message>
        <source>Each panel is a slice.</source>
        <translation>每个小图是一个切片。</translation>
    </message>
    <message>
        <source>1 thread is idle.</source>
        <translation>1 个线程空闲。</translation>
    </message>
    <message>
        <source>%1 threads are idle.</source>
        <translation>%1 个线程空闲。</translation>
    </message>
    <message>
        <source>1 thread works, but writes no global memory.</source>
        <translation>1 个线程在工作，但不写全局内存。</translation>
    </message>
    <message>
        <source>%1 threads work, but write no global memory.</source>
        <translation>%1 个线程在工作，但不写全局内存。</translation>
    </message>
    <message>
        <source>Each warp uses %1 of its 32 lanes.</source>
        <translation>每个线程束用到 32 个通道中的 %1 个。</translation>
    </message>
    <message>
        <source>Each block&apos;s last warp uses %1 of its 32 lanes.</source>
        <translation>每个块的最后一个线程束用到 32 个通道中的 %1 个。</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Threads and the elements that they write</source>
        <translation>线程及其写入的元素</translation>
    </message>
    <message>
        <source>The kernels that the library launched</source>
        <translation>库启动的核函数</translation>
    </message>
    <message>
        <source>Which thread writes each element of %1</source>
        <translation>%1 的各元素由哪个线程写入</translation>
    </message>
    <message>
        <source>The grid&apos;s blocks and threads</source>
        <translation>网格中的线程块和线程</translation>
    </message>
    <message>
        <source>The library chooses its own kernels. Press Run to see them.</source>
        <translation>库会自行选择核函数。点击“运行”即可查看。</translation>
    </message>
    <message>
        <source>The library chooses its own kernels, which only a GPU can run.</source>
        <translation>库自行选择核函数，而它们只能在 GPU 上运行。</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>着色</translation>
    </message>
    <message>
        <source>block</source>
        <translation>块</translation>
    </message>
    <message>
        <source>warp</source>
        <translation>线程束</translation>
    </message>
    <message>
        <source>lane</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Select</source>
        <translation>选择</translation>
    </message>
    <message>
        <source>Which launch</source>
        <translation>哪一次启动</translation>
    </message>
    <message>
        <source>threads → %1</source>
        <translation>线程 → %1</translation>
    </message>
    <message>
        <source>output %1</source>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>the grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>colour: lane</source>
        <translation>颜色：通道</translation>
    </message>
    <message>
        <source>writes nothing</source>
        <translation>无写入</translation>
    </message>
    <message>
        <source>selected</source>
        <translation>已选中</translation>
    </message>
    <message>
        <source>Observe the rest</source>
        <translation>观测其余部分</translation>
    </message>
    <message>
        <source>algorithm %1</source>
        <translation>算法 %1</translation>
    </message>
    <message>
        <source>no workspace</source>
        <translation>无工作空间</translation>
    </message>
    <message>
        <source>%1 of workspace</source>
        <translation>工作空间 %1</translation>
    </message>
    <message>
        <source>math %1</source>
        <translation>数学模式 %1</translation>
    </message>
    <message>
        <source>grid %1</source>
        <translation>网格 %1</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>块 %1</translation>
    </message>
    <message>
        <source>%1 waves</source>
        <translation>%1 波</translation>
    </message>
    <message>
        <source>launched %1 times</source>
        <translation>启动 %1 次</translation>
    </message>
    <message>
        <source>a block; the shade changes with each wave</source>
        <translation>一个块；深浅随波次变化</translation>
    </message>
    <message>
        <source>a thread; each row is a warp</source>
        <translation>一个线程；每行是一个线程束</translation>
    </message>
    <message>
        <source>%1 launched one kernel</source>
        <translation>%1 启动了 1 个核函数</translation>
    </message>
    <message>
        <source>%1 launched %2 kernels</source>
        <translation>%1 启动了 %2 个核函数</translation>
    </message>
    <message>
        <source>Enlarge the pane, or export it, to see the other %1.</source>
        <translation>放大窗格或将其导出，可查看其余 %1 个。</translation>
    </message>
    <message>
        <source>banks</source>
        <translation>存储体</translation>
    </message>
    <message>
        <source>pass %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>moved but not used</source>
        <translation>已传输但未使用</translation>
    </message>
    <message>
        <source>line %1: load from %2</source>
        <translation>第 %1 行：读取 %2</translation>
    </message>
    <message>
        <source>line %1: store to %2</source>
        <translation>第 %1 行：写入 %2</translation>
    </message>
    <message>
        <source>line %1: atomic on %2</source>
        <translation>第 %1 行：原子操作 %2</translation>
    </message>
    <message>
        <source>1 sector</source>
        <translation>1 个扇区</translation>
    </message>
    <message>
        <source>%1 sectors</source>
        <translation>%1 个扇区</translation>
    </message>
    <message>
        <source>1 address</source>
        <translation>1 个地址</translation>
    </message>
    <message>
        <source>%1 addresses</source>
        <translation>%1 个地址</translation>
    </message>
    <message>
        <source>1 pass</source>
        <translation>1 轮</translation>
    </message>
    <message>
        <source>%1 passes</source>
        <translation>%1 轮</translation>
    </message>
    <message>
        <source>byte %1</source>
        <translation>字节 %1</translation>
    </message>
    <message>
        <source>✗ 1 lane is out of range or misaligned.</source>
        <translation>✗ 1 个通道越界或未对齐。</translation>
    </message>
    <message>
        <source>✗ %1 lanes are out of range or misaligned.</source>
        <translation>✗ %1 个通道越界或未对齐。</translation>
    </message>
    <message>
        <source>Bank conflict: %1 passes where %2 would do.</source>
        <translation>存储体冲突：本来 %2 轮就够，却用了 %1 轮。</translation>
    </message>
    <message>
        <source>No bank conflict: 1 pass serves the warp.</source>
        <translation>无存储体冲突：1 轮即可满足整个线程束。</translation>
    </message>
    <message>
        <source>No bank conflict: %1 passes, the fewest for this width.</source>
        <translation>无存储体冲突：%1 轮，已是该宽度下的最少轮数。</translation>
    </message>
    <message>
        <source>1 address, broadcast to every lane.</source>
        <translation>1 个地址，广播给所有通道。</translation>
    </message>
    <message>
        <source>%1 addresses, served one after another.</source>
        <translation>%1 个地址，逐个处理。</translation>
    </message>
    <message>
        <source>%1 sector: %2 of its %3 bytes are used (%4).</source>
        <translation>%1 个扇区：%3 字节中用到 %2 字节（%4）。</translation>
    </message>
    <message>
        <source>%1 sectors: %2 of their %3 bytes are used (%4).</source>
        <translation>%1 个扇区：%3 字节中用到 %2 字节（%4）。</translation>
    </message>
    <message>
        <source>a word, in the colour of its lane</source>
        <translation>一个字，颜色同其通道</translation>
    </message>
    <message>
        <source>bank unused in this pass</source>
        <translation>本轮未用的存储体</translation>
    </message>
    <message>
        <source>bytes used, in the colour of their lane</source>
        <translation>用到的字节，颜色同其通道</translation>
    </message>
    <message>
        <source>inactive lane</source>
        <translation>非活跃通道</translation>
    </message>
    <message>
        <source>faulty lane</source>
        <translation>出错的通道</translation>
    </message>
    <message>
        <source>words</source>
        <translation>字</translation>
    </message>
    <message>
        <source>%1, warp %2</source>
        <translation>%1，线程束 %2</translation>
    </message>
    <message>
        <source>%1, thread %2: warp %3, lane %4</source>
        <translation>%1，线程 %2：线程束 %3，通道 %4</translation>
    </message>
    <message>
        <source>1 block</source>
        <translation>1 个块</translation>
    </message>
    <message>
        <source>%1 blocks</source>
        <translation>%1 个块</translation>
    </message>
    <message>
        <source>1 warp</source>
        <translation>1 个线程束</translation>
    </message>
    <message>
        <source>%1 warps</source>
        <translation>%1 个线程束</translation>
    </message>
    <message>
        <source>1 thread</source>
        <translation>1 个线程</translation>
    </message>
    <message>
        <source>%1 threads</source>
        <translation>%1 个线程</translation>
    </message>
    <message>
        <source>%1 registers a thread</source>
        <translation>每线程 %1 个寄存器</translation>
    </message>
    <message>
        <source>no shared memory</source>
        <translation>无共享内存</translation>
    </message>
    <message>
        <source>%1 of shared memory a block</source>
        <translation>每块 %1 共享内存</translation>
    </message>
    <message>
        <source>%1 occupancy</source>
        <translation>占用率 %1</translation>
    </message>
    <message>
        <source>past the end</source>
        <translation>超出末尾</translation>
    </message>
    <message>
        <source>not observed yet</source>
        <translation>尚未观测</translation>
    </message>
    <message>
        <source>these threads lie past the data and do nothing</source>
        <translation>这些线程在数据范围之外，什么也不做</translation>
    </message>
    <message>
        <source>these threads lie past the data: they only help the others</source>
        <translation>这些线程在数据范围之外，只协助其他线程</translation>
    </message>
    <message>
        <source>no thread writes here</source>
        <translation>没有线程写入此处</translation>
    </message>
    <message>
        <source>several threads write here</source>
        <translation>多个线程写入此处</translation>
    </message>
    <message>
        <source>written out of range</source>
        <translation>越界写入</translation>
    </message>
    <message>
        <source>idle threads</source>
        <translation>空闲线程</translation>
    </message>
    <message>
        <source>warp %1</source>
        <translation>线程束 %1</translation>
    </message>
    <message>
        <source>lane %1</source>
        <translation>通道 %1</translation>
    </message>
    <message>
        <source>not observed</source>
        <translation>未观测</translation>
    </message>
    <message>
        <source>idle thread</source>
        <translation>空闲线程</translation>
    </message>
    <message>
        <source>no global write</source>
        <translation>无全局写入</translation>
    </message>
    <message>
        <source>writes</source>
        <translation>有写入</translation>
    </message>
    <message>
        <source>written</source>
        <translation>已写入</translation>
    </message>
    <message>
        <source>atomics</source>
        <translation>原子操作</translation>
    </message>
    <message>
        <source>unwritten</source>
        <translation>未写入</translation>
    </message>
    <message>
        <source>written twice</source>
        <translation>重复写入</translation>
    </message>
    <message>
        <source>out of range</source>
        <translation>越界</translation>
    </message>
    <message>
        <source>colour: block</source>
        <translation>颜色：块</translation>
    </message>
    <message>
        <source>colour: warp</source>
        <translation>颜色：线程束</translation>
    </message>
    <message>
        <source>shade: warp</source>
        <translation>深浅：线程束</translation>
    </message>
    <message>
        <source>Press Run to see this.</source>
        <translation>点击“运行”即可查看。</translation>
    </message>
    <message>
        <source>A library&apos;s kernels are machine code, which the simulator cannot watch. Choose another kernel.</source>
        <translation>库的核函数是机器码，模拟器无法观测。请另选一个核函数。</translation>
    </message>
    <message>
        <source>observed on the simulator</source>
        <translation>在模拟器上观测</translation>
    </message>
    <message>
        <source>Launch %1: %2</source>
        <translation>第 %1 次启动：%2</translation>
    </message>
    <message>
        <source>thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Select a thread, its warp or its block</source>
        <translation>选择线程、它所在的线程束或线程块</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Which access</source>
        <translation>哪一次访问</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Warp</source>
        <translation>线程束</translation>
    </message>
    <message>
        <source>The lanes of a warp, and the memory that they reach</source>
        <translation>线程束的各通道及其访问的内存</translation>
    </message>
    <message>
        <source>One warp&apos;s request to memory</source>
        <translation>一个线程束的内存请求</translation>
    </message>
    <message>
        <source>This warp&apos;s accesses</source>
        <translation>此线程束的访问</translation>
    </message>
    <message>
        <source>requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>each costs</source>
        <translation>每次开销</translation>
    </message>
    <message>
        <source>times the least possible</source>
        <translation>相对最低开销的倍数</translation>
    </message>
    <message>
        <source>%1 reads and writes no memory.</source>
        <translation>%1 不读写内存。</translation>
    </message>
    <message>
        <source>lane %1 → %2</source>
        <translation>通道 %1 → %2</translation>
    </message>
    <message>
        <source>There is not enough memory for this. Try a smaller size.</source>
        <translation>内存不足。请试试更小的尺寸。</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>estimated %1 (%2)</source>
        <translation>估算 %1（%2）</translation>
    </message>
    <message>
        <source>Estimated %1 (%2) on the %3</source>
        <translation>在 %3 上估算为 %1（%2）</translation>
    </message>
    <message>
        <source>Estimated %1 (%2) on the %3, which is not calibrated</source>
        <translation>在 %3（未校准）上估算为 %1（%2）</translation>
    </message>
    <message>
        <source>limit: %1</source>
        <translation>瓶颈：%1</translation>
    </message>
    <message>
        <source>Invalid launch</source>
        <translation>启动无效</translation>
    </message>
    <message>
        <source>Compile error</source>
        <translation>编译错误</translation>
    </message>
    <message>
        <source>Compiler warning</source>
        <translation>编译警告</translation>
    </message>
    <message>
        <source>Out of bounds</source>
        <translation>越界</translation>
    </message>
    <message>
        <source>Misaligned access</source>
        <translation>未对齐访问</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>竞争</translation>
    </message>
    <message>
        <source>Divided barrier</source>
        <translation>屏障不一致</translation>
    </message>
    <message>
        <source>Uninitialised value</source>
        <translation>未初始化的值</translation>
    </message>
    <message>
        <source>Does not end</source>
        <translation>无法结束</translation>
    </message>
    <message>
        <source>Device fault</source>
        <translation>设备故障</translation>
    </message>
    <message>
        <source>Not simulated</source>
        <translation>无法模拟</translation>
    </message>
    <message>
        <source>Stores of the same value</source>
        <translation>重复写入相同的值</translation>
    </message>
    <message>
        <source>Uncoalesced access</source>
        <translation>非合并访问</translation>
    </message>
    <message>
        <source>Bank conflict</source>
        <translation>存储体冲突</translation>
    </message>
    <message>
        <source>Divergence</source>
        <translation>分支发散</translation>
    </message>
    <message>
        <source>Partial warp</source>
        <translation>线程束未满</translation>
    </message>
    <message>
        <source>Low occupancy</source>
        <translation>占用率低</translation>
    </message>
    <message>
        <source>Failed call</source>
        <translation>调用失败</translation>
    </message>
    <message>
        <source>Use after free</source>
        <translation>释放后使用</translation>
    </message>
    <message>
        <source>Device memory used on the host</source>
        <translation>在主机上使用设备内存</translation>
    </message>
    <message>
        <source>Crash</source>
        <translation>崩溃</translation>
    </message>
    <message>
        <source>Overlapping shared arrays</source>
        <translation>共享数组重叠</translation>
    </message>
    <message>
        <source>Never freed</source>
        <translation>从未释放</translation>
    </message>
    <message>
        <source>Unused result</source>
        <translation>结果未被使用</translation>
    </message>
    <message>
        <source>Memset of a value</source>
        <translation>用 memset 填入数值</translation>
    </message>
    <message>
        <source>Contention</source>
        <translation>争用</translation>
    </message>
    <message>
        <source>This program launched no kernel.</source>
        <translation>这个程序没有启动任何核函数。</translation>
    </message>
    <message>
        <source>Pictures come from the simulator. Run the program there to see this.</source>
        <translation>图示来自模拟器。请在模拟器上运行这个程序。</translation>
    </message>
    <message>
        <source>A notebook keeps no launch&apos;s data. Run the program again to see this.</source>
        <translation>笔记本不保存各次启动的数据。请重新运行这个程序。</translation>
    </message>
    <message>
        <source>The data of launch %1 did not fit among those that were kept. Choose another launch.</source>
        <translation>第 %1 次启动的数据因空间不足而未保留。请选择另一次启动。</translation>
    </message>
    <message>
        <source>row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>product</source>
        <translation>乘积</translation>
    </message>
    <message>
        <source>%1 (edited)</source>
        <translation>%1（已修改）</translation>
    </message>
    <message>
        <source>your kernel</source>
        <translation>你的核函数</translation>
    </message>
    <message>
        <source>1 launch</source>
        <translation>1 次启动</translation>
    </message>
    <message>
        <source>%1 launches</source>
        <translation>%1 次启动</translation>
    </message>
    <message>
        <source>estimated only</source>
        <translation>仅估算</translation>
    </message>
    <message>
        <source>simulated on the CPU</source>
        <translation>在 CPU 上模拟</translation>
    </message>
    <message>
        <source>Notebooks</source>
        <translation>笔记本</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;New notebook</source>
        <translation>新建笔记本(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Save notebook</source>
        <translation>保存笔记本(&amp;S)</translation>
    </message>
    <message>
        <source>Save notebook &amp;as…</source>
        <translation>笔记本另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>%1 has %2 runs, and the history holds the last %3. The others stay in the file.</source>
        <translation>%1 含有 %2 次运行，历史记录只保留最后 %3 次。其余的仍保存在文件中。</translation>
    </message>
    <message>
        <source>Save notebook</source>
        <translation>保存笔记本</translation>
    </message>
    <message>
        <source>Unsaved work</source>
        <translation>未保存的工作</translation>
    </message>
    <message>
        <source>Save the history and your edited kernels as a notebook first?</source>
        <translation>要先把历史记录和修改过的核函数保存为笔记本吗？</translation>
    </message>
    <message>
        <source>Don&apos;t save</source>
        <translation>不保存</translation>
    </message>
    <message>
        <source>Your work could not be autosaved. %1</source>
        <translation>无法自动保存你的工作。%1</translation>
    </message>
    <message>
        <source>Warpglass did not close properly, and has kept your work as it was at %1.</source>
        <translation>Warpglass 上次未正常关闭，已保留你截至 %1 的工作。</translation>
    </message>
    <message>
        <source>Restore it</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Discard it</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>No notebooks yet</source>
        <translation>暂无笔记本</translation>
    </message>
    <message>
        <source>%1 occupancy: an SM has room for the warps of %2.</source>
        <translation>占用率 %1：一个 SM 只容得下 %2的线程束。</translation>
    </message>
    <message>
        <source>%1 occupancy: an SM has registers for %2.</source>
        <translation>占用率 %1：一个 SM 的寄存器只够 %2使用。</translation>
    </message>
    <message>
        <source>%1 occupancy: an SM has shared memory for %2.</source>
        <translation>占用率 %1：一个 SM 的共享内存只够 %2使用。</translation>
    </message>
    <message>
        <source>%1 occupancy: an SM holds at most %2, however small.</source>
        <translation>占用率 %1：无论块多小，一个 SM 最多容纳 %2。</translation>
    </message>
    <message>
        <source>✗ Not even one of these blocks fits on an SM of this card.</source>
        <translation>✗ 这张显卡的 SM 连一个这样的线程块也容不下。</translation>
    </message>
    <message>
        <source>Occupancy at other block sizes</source>
        <translation>其他块大小下的占用率</translation>
    </message>
    <message>
        <source>threads in a block</source>
        <translation>每块线程数</translation>
    </message>
    <message>
        <source>warps: %1 of %2</source>
        <translation>线程束：%1 / %2</translation>
    </message>
    <message>
        <source>registers: %1 of %2</source>
        <translation>寄存器：%1 / %2</translation>
    </message>
    <message>
        <source>shared memory: %1 of %2</source>
        <translation>共享内存：%1 / %2</translation>
    </message>
    <message>
        <source>places for blocks: 1 of %1</source>
        <translation>块的名额：1 / %1</translation>
    </message>
    <message>
        <source>A block&apos;s share, and how many fit</source>
        <translation>每块所占份额与可容纳块数</translation>
    </message>
    <message>
        <source>%1 ← the limit</source>
        <translation>%1 ← 瓶颈</translation>
    </message>
    <message>
        <source>The grid has %1 blocks for %2 SMs, so %3 SMs stand idle.</source>
        <translation>网格只有 %1 个块，而 SM 有 %2 个，因此 %3 个 SM 闲置。</translation>
    </message>
    <message>
        <source>The %1 SMs hold %2 blocks at once; the grid&apos;s %3 make %4 waves.</source>
        <translation>%1 个 SM 可同时容纳 %2 个块；网格的 %3 个块要分 %4 波执行。</translation>
    </message>
    <message>
        <source>wave %1</source>
        <translation>第 %1 波</translation>
    </message>
    <message>
        <source>this launch</source>
        <translation>本次启动</translation>
    </message>
    <message>
        <source>the limit</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>a block; each column is an SM</source>
        <translation>一个块；每列是一个 SM</translation>
    </message>
    <message>
        <source>free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>%1 threads a block</source>
        <translation>每块 %1 个线程</translation>
    </message>
    <message>
        <source>Occupancy</source>
        <translation>占用率</translation>
    </message>
    <message>
        <source>Occupancy on %1</source>
        <translation>%1 上的占用率</translation>
    </message>
    <message>
        <source>by CUDA&apos;s occupancy calculator</source>
        <translation>依据 CUDA 占用率计算器</translation>
    </message>
    <message>
        <source>There is no display for the window. To save a picture of it, add --export window=FILE.png.</source>
        <translation>没有可用来显示窗口的显示器。要保存窗口截图，请加上 --export window=FILE.png。</translation>
    </message>
    <message>
        <source>There is no view “%1”. The views are: %2.</source>
        <translation>没有名为“%1”的视图。可用的视图有：%2。</translation>
    </message>
    <message>
        <source>--size takes a width and a height from %1x%2 to %3x%4, not “%5”.</source>
        <translation>--size 的宽和高应在 %1x%2 到 %3x%4 之间，不能是“%5”。</translation>
    </message>
    <message>
        <source>%1 takes a number, not “%2”.</source>
        <translation>%1 需要一个数，不能是“%2”。</translation>
    </message>
    <message>
        <source>device memory</source>
        <translation>设备内存</translation>
    </message>
    <message>
        <source>managed memory</source>
        <translation>托管内存</translation>
    </message>
    <message>
        <source>pinned host memory</source>
        <translation>锁页主机内存</translation>
    </message>
    <message>
        <source>a device variable</source>
        <translation>设备变量</translation>
    </message>
    <message>
        <source>a CUDA array</source>
        <translation>CUDA 数组</translation>
    </message>
    <message>
        <source>1 call</source>
        <translation>1 次调用</translation>
    </message>
    <message>
        <source>%1 calls</source>
        <translation>%1 次调用</translation>
    </message>
    <message>
        <source>%1 at the peak</source>
        <translation>峰值 %1</translation>
    </message>
    <message>
        <source>%1 times in a row</source>
        <translation>连续 %1 次</translation>
    </message>
    <message>
        <source>%1 later calls are not listed.</source>
        <translation>之后的 %1 次调用未列出。</translation>
    </message>
    <message>
        <source>Exits with status %1</source>
        <translation>退出，状态为 %1</translation>
    </message>
    <message>
        <source>Ended by signal %1</source>
        <translation>被信号 %1 终止</translation>
    </message>
    <message>
        <source>Stopped by Warpglass</source>
        <translation>被 Warpglass 停止</translation>
    </message>
    <message>
        <source>estimated %1</source>
        <translation>估算 %1</translation>
    </message>
    <message>
        <source>%1 on the GPU</source>
        <translation>GPU 上 %1</translation>
    </message>
    <message>
        <source>%1 on the host</source>
        <translation>主机上 %1</translation>
    </message>
    <message>
        <source>host thread %1</source>
        <translation>主机线程 %1</translation>
    </message>
    <message>
        <source>made on line %1, freed on line %2</source>
        <translation>在第 %1 行分配，在第 %2 行释放</translation>
    </message>
    <message>
        <source>made on line %1, never freed</source>
        <translation>在第 %1 行分配，从未释放</translation>
    </message>
    <message>
        <source>succeeded</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>reads</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>default stream</source>
        <translation>默认流</translation>
    </message>
    <message>
        <source>stream %1</source>
        <translation>流 %1</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>estimated, %1</source>
        <translation>估算，%1</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>free %1</source>
        <translation>释放 %1</translation>
    </message>
    <message>
        <source>graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>set %1</source>
        <translation>填充 %1</translation>
    </message>
    <message>
        <source>waits</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>There is no launch %1: the run made %2.</source>
        <translation>没有第 %1 次启动：这次运行共启动了 %2 次。</translation>
    </message>
    <message>
        <source>Launch %1 is not listed. A program lists its first %2 launches, and later ones of note.</source>
        <translation>第 %1 次启动未列出。程序只列出前 %2 次启动，以及之后值得注意的启动。</translation>
    </message>
    <message>
        <source>--launch takes a launch&apos;s number, from 1, not “%1”.</source>
        <translation>--launch 需要从 1 开始的启动序号，而不是“%1”。</translation>
    </message>
    <message>
        <source>… %1 bytes before this are not shown.</source>
        <translation>… 此前的 %1 字节未显示。</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>It printed nothing.</source>
        <translation>没有任何输出。</translation>
    </message>
    <message>
        <source>PROGRAM</source>
        <translation>程序</translation>
    </message>
    <message>
        <source>What main is given, separated by spaces. Quotes hold words together.</source>
        <translation>传给 main 的参数，用空格分隔。引号内的内容算作一个参数。</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>What it reads from its standard input.</source>
        <translation>程序从标准输入读到的内容。</translation>
    </message>
    <message>
        <source>How it is built</source>
        <translation>构建方式</translation>
    </message>
    <message>
        <source>Hide how it is built</source>
        <translation>隐藏构建方式</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>库</translation>
    </message>
    <message>
        <source>As -l names them. NVIDIA&apos;s and the usual ones need no naming.</source>
        <translation>写法与 -l 相同。NVIDIA 的库和常用库无需列出。</translation>
    </message>
    <message>
        <source>It has no network, and sees none of your files but its own.</source>
        <translation>它无法联网，也看不到自身以外的任何文件。</translation>
    </message>
    <message>
        <source>It runs with your rights, in the current folder.</source>
        <translation>它以你的权限在当前文件夹中运行。</translation>
    </message>
    <message>
        <source>Confined</source>
        <translation>隔离运行</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>程序</translation>
    </message>
    <message>
        <source>%1 of %2 rows are shown.</source>
        <translation>共 %2 行，显示了 %1 行。</translation>
    </message>
    <message>
        <source>The program&apos;s calls, streams and memory</source>
        <translation>程序的调用、流和内存</translation>
    </message>
    <message>
        <source>The program&apos;s calls</source>
        <translation>程序的调用</translation>
    </message>
    <message>
        <source>Puts the launch in focus in the form, with its real inputs, and with its output as the reference.</source>
        <translation>把当前这次启动连同真实输入放入表单，并以它的输出作为参考。</translation>
    </message>
    <message>
        <source>Pictures and findings come from the simulator.</source>
        <translation>图示和诊断来自模拟器。</translation>
    </message>
    <message>
        <source>OUTPUT</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Open or paste a whole program, with its main, and press Run.</source>
        <translation>打开或粘贴一个含有 main 的完整程序，然后按“运行”。</translation>
    </message>
    <message>
        <source>The program was not started. Findings says why.</source>
        <translation>程序没有启动。原因见“诊断”。</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>Experiment with this launch</source>
        <translation>用这次启动做实验</translation>
    </message>
    <message>
        <source>Run it on the simulator</source>
        <translation>在模拟器上运行</translation>
    </message>
    <message>
        <source>NaN</source>
        <translation>NaN</translation>
    </message>
    <message>
        <source>wrong</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>exact</source>
        <translation>精确</translation>
    </message>
    <message>
        <source>1/100 of it</source>
        <translation>其 1/100</translation>
    </message>
    <message>
        <source>1/10 of it</source>
        <translation>其 1/10</translation>
    </message>
    <message>
        <source>%1 was never written   reference %2</source>
        <translation>%1 从未被写入   参考值 %2</translation>
    </message>
    <message>
        <source>%1 = %2   reference %3   error %4   tolerance %5</source>
        <translation>%1 = %2   参考值 %3   误差 %4   容差 %5</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>误差</translation>
    </message>
    <message>
        <source>Error map</source>
        <translation>误差图</translation>
    </message>
    <message>
        <source>All slices</source>
        <translation>所有切片</translation>
    </message>
    <message>
        <source>Tensor</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>First mismatch</source>
        <translation>首个不符项</translation>
    </message>
    <message>
        <source>Worst element</source>
        <translation>最差元素</translation>
    </message>
    <message>
        <source>The error of %1</source>
        <translation>%1 的误差</translation>
    </message>
    <message>
        <source>Each pixel shows the worst element under it. Tolerance: %1</source>
        <translation>每个像素显示它所覆盖的最差元素。容差：%1</translation>
    </message>
    <message>
        <source>Only the time was estimated. Run checks the output too.</source>
        <translation>只估算了耗时。“运行”还会检查输出。</translation>
    </message>
    <message>
        <source>There is no reference to compare with. Choose one in the form to see errors here.</source>
        <translation>没有可比较的参考值。在表单中选择参考值后，这里会显示误差。</translation>
    </message>
    <message>
        <source>This run left no output to compare.</source>
        <translation>这次运行没有留下可比较的输出。</translation>
    </message>
    <message>
        <source>Zoom in on this element. A double click on the map shows it all again.</source>
        <translation>放大到这个元素。在图上双击可恢复全图。</translation>
    </message>
    <message>
        <source>Tolerance: %1</source>
        <translation>容差：%1</translation>
    </message>
    <message>
        <source>Only a reduced map was kept. Run it again to zoom to single elements.</source>
        <translation>只保留了缩略图。重新运行后才能放大到单个元素。</translation>
    </message>
    <message>
        <source>Largest error %1, largest tolerance %2</source>
        <translation>最大误差 %1，最大容差 %2</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Copy as command</source>
        <translation>复制为命令</translation>
    </message>
    <message>
        <source>Remove from the history</source>
        <translation>从历史记录中移除</translation>
    </message>
    <message>
        <source>An edited kernel was put aside before it had run.</source>
        <translation>一个修改过但尚未运行的核函数已被暂存。</translation>
    </message>
    <message>
        <source>Bring it back</source>
        <translation>找回</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>The phases of a run</source>
        <translation>一次运行的各个阶段</translation>
    </message>
    <message>
        <source>%1 in all, by the host&apos;s clock. Timings has the kernel alone.</source>
        <translation>按主机时钟共 %1。核函数本身的耗时见“计时”。</translation>
    </message>
    <message>
        <source>%1 in all, by the host&apos;s clock. This is the simulator&apos;s own time.</source>
        <translation>按主机时钟共 %1。这是模拟器自身的耗时。</translation>
    </message>
    <message>
        <source>Timings</source>
        <translation>计时</translation>
    </message>
    <message>
        <source>Time on the GPU</source>
        <translation>GPU 上的耗时</translation>
    </message>
    <message>
        <source>Estimated time</source>
        <translation>估算耗时</translation>
    </message>
    <message>
        <source>Dots are launches, oldest first. Lines are medians, and error bars span the middle half.</source>
        <translation>每个点是一次启动，从早到晚排列。线表示中位数，误差棒覆盖中间一半样本。</translation>
    </message>
    <message>
        <source>Dashed boxes are estimates with their ranges, and were not measured.</source>
        <translation>虚线框是估算值及其范围，并非实测。</translation>
    </message>
    <message>
        <source>GPU time (%1)</source>
        <translation>GPU 时间（%1）</translation>
    </message>
    <message>
        <source>estimated (%1)</source>
        <translation>估算（%1）</translation>
    </message>
    <message>
        <source>A library&apos;s call is timed only on a GPU.</source>
        <translation>库调用只有在 GPU 上才计时。</translation>
    </message>
    <message>
        <source>This run has no estimate.</source>
        <translation>这次运行没有估算。</translation>
    </message>
    <message>
        <source>This run was not timed, because it did not finish.</source>
        <translation>这次运行没有完成，因此未计时。</translation>
    </message>
    <message>
        <source>ties with %1</source>
        <translation>与 %1 不分高下</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>One sample: %1</source>
        <translation>单个样本：%1</translation>
    </message>
    <message>
        <source>Median %1 of %2 samples, middle half %3 to %4</source>
        <translation>%2 个样本的中位数为 %1，中间一半为 %3 至 %4</translation>
    </message>
    <message>
        <source>cold cache</source>
        <translation>冷缓存</translation>
    </message>
    <message>
        <source>warm cache</source>
        <translation>热缓存</translation>
    </message>
    <message>
        <source>no barrier</source>
        <translation>无屏障</translation>
    </message>
    <message>
        <source>barrier %1</source>
        <translation>屏障 %1</translation>
    </message>
    <message>
        <source>barriers %1–%2</source>
        <translation>屏障 %1–%2</translation>
    </message>
    <message>
        <source>1 store</source>
        <translation>1 次写入</translation>
    </message>
    <message>
        <source>%1 stores</source>
        <translation>%1 次写入</translation>
    </message>
    <message>
        <source>Shared memory: %1, with %2.</source>
        <translation>共享内存：%1，共 %2。</translation>
    </message>
    <message>
        <source>1 round</source>
        <translation>1 轮</translation>
    </message>
    <message>
        <source>%1 rounds</source>
        <translation>%1 轮</translation>
    </message>
    <message>
        <source>✗ Race: some elements are read and stored with no barrier between.</source>
        <translation>✗ 竞争：有些元素的读取和写入之间没有屏障。</translation>
    </message>
    <message>
        <source>These are the first rounds; the block goes on.</source>
        <translation>这是最初的几轮；该块还会继续。</translation>
    </message>
    <message>
        <source>Nothing has been stored in %1 yet.</source>
        <translation>%1 中还没有写入任何值。</translation>
    </message>
    <message>
        <source>%1 is still %2.</source>
        <translation>%1 仍是 %2。</translation>
    </message>
    <message>
        <source>Thread %1 stores %2 in %3, on line %4.</source>
        <translation>线程 %1 在第 %4 行把 %2 写入 %3。</translation>
    </message>
    <message>
        <source>It has read %1.</source>
        <translation>它读过 %1。</translation>
    </message>
    <message>
        <source>stored</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>kept</source>
        <translation>保持不变</translation>
    </message>
    <message>
        <source>read by the thread that stores</source>
        <translation>执行写入的线程所读</translation>
    </message>
    <message>
        <source>race</source>
        <translation>竞争</translation>
    </message>
    <message>
        <source>loaded</source>
        <translation>已载入</translation>
    </message>
    <message>
        <source>Rounds</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Shared memory, round by round</source>
        <translation>逐轮显示的共享内存</translation>
    </message>
    <message>
        <source>Click to see what went into it.</source>
        <translation>单击可查看它由哪些值得来。</translation>
    </message>
    <message>
        <source>The rounds of %1</source>
        <translation>%1 的各轮</translation>
    </message>
    <message>
        <source>This block has no rounds: no thread reads shared memory and then stores to it, as in a scan or a reduction. Shuffles do not pass through it.</source>
        <translation>这个块没有轮次：没有线程像扫描或归约那样先读共享内存再写回。洗牌不经过共享内存。</translation>
    </message>
    <message>
        <source>Launch pane</source>
        <translation>启动窗格</translation>
    </message>
    <message>
        <source>Source pane</source>
        <translation>源码窗格</translation>
    </message>
    <message>
        <source>Time pane</source>
        <translation>时间窗格</translation>
    </message>
    <message>
        <source>Data pane</source>
        <translation>数据窗格</translation>
    </message>
    <message>
        <source>Move to: %1</source>
        <translation>移到：%1</translation>
    </message>
    <message>
        <source>Hide this pane</source>
        <translation>隐藏此窗格</translation>
    </message>
    <message>
        <source>Show this view alone</source>
        <translation>只显示此视图</translation>
    </message>
    <message>
        <source>Show instead: %1</source>
        <translation>改为显示：%1</translation>
    </message>
    <message>
        <source>Show beside it: %1</source>
        <translation>并排显示：%1</translation>
    </message>
    <message>
        <source>Use the default</source>
        <translation>使用默认值</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Glossary</source>
        <translation>术语表(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Terms in this view</source>
        <translation>此视图中的术语(&amp;T)</translation>
    </message>
    <message>
        <source>Tool bar</source>
        <translation>工具栏</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Experiments</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Cannot open %1. Warpglass opens files that end in: %2</source>
        <translation>无法打开 %1。Warpglass 能打开的文件扩展名有：%2</translation>
    </message>
    <message>
        <source>All that Warpglass opens</source>
        <translation>所有支持的文件</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>The menus show their shortcuts, and Tab moves through the form and the panes.

In a number&apos;s field, Up, Down and the wheel count; Page Up and Down double and halve.

On a map, the arrows move the mark, Shift and the arrows pan, + and − zoom, Home shows it all, and Page Up and Down turn the slices.</source>
        <translation>菜单中标有各自的快捷键；Tab 键可在表单和各窗格之间移动。

在数值框中，上、下方向键和滚轮用来增减；Page Up 加倍，Page Down 减半。

在图上，方向键移动标记，Shift 加方向键平移，+ 和 − 缩放，Home 显示全图，Page Up 和 Page Down 切换切片。</translation>
    </message>
    <message>
        <source>&amp;About Warpglass</source>
        <translation>关于 Warpglass(&amp;A)</translation>
    </message>
    <message>
        <source>About Warpglass</source>
        <translation>关于 Warpglass</translation>
    </message>
    <message>
        <source>Warpglass %1 shows what a CUDA launch did: which thread touched which element, how long it took and where it is wrong.</source>
        <translation>Warpglass %1 展示一次 CUDA 启动做了什么：哪个线程访问了哪个元素，用了多长时间，错在哪里。</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>This pane&apos;s menu</source>
        <translation>此窗格的菜单</translation>
    </message>
    <message>
        <source>Export or move this view</source>
        <translation>导出或移动此视图</translation>
    </message>
    <message>
        <source>&amp;Presentation mode</source>
        <translation>演示模式(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Full screen</source>
        <translation>全屏(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Dark theme</source>
        <translation>深色主题(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Larger type</source>
        <translation>放大字体(&amp;L)</translation>
    </message>
    <message>
        <source>S&amp;maller type</source>
        <translation>缩小字体(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Usual type</source>
        <translation>默认字体大小(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Show a view</source>
        <translation>显示视图(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Go to</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>Next tab</source>
        <translation>下一个标签页</translation>
    </message>
    <message>
        <source>Previous tab</source>
        <translation>上一个标签页</translation>
    </message>
    <message>
        <source>&amp;Reset the layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>Simulating this would take about %1 seconds.</source>
        <translation>模拟大约需要 %1 秒。</translation>
    </message>
    <message>
        <source>Simulating this would take about %1 minutes.</source>
        <translation>模拟大约需要 %1 分钟。</translation>
    </message>
    <message>
        <source>Simulating this would take about %1 hours.</source>
        <translation>模拟大约需要 %1 小时。</translation>
    </message>
    <message>
        <source>%1, about %2 s left</source>
        <translation>%1，还需约 %2 秒</translation>
    </message>
    <message>
        <source>Estimate &amp;only</source>
        <translation>仅估算(&amp;O)</translation>
    </message>
    <message>
        <source>R&amp;epeat</source>
        <translation>重复(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Launch the experiment, check it and time it (Ctrl+Enter)</source>
        <translation>启动实验，并校验、计时（Ctrl+Enter）</translation>
    </message>
    <message>
        <source>Keep taking timing samples on a GPU until you press Stop (Shift+F5)</source>
        <translation>在 GPU 上持续采集计时样本，直到按下“停止”（Shift+F5）</translation>
    </message>
    <message>
        <source>Stop (Esc)</source>
        <translation>停止（Esc）</translation>
    </message>
    <message>
        <source>Sweeping: point %1 of %2</source>
        <translation>正在遍历：第 %1 / %2 个点</translation>
    </message>
    <message>
        <source>Repeating. New samples: %1</source>
        <translation>正在重复。新样本数：%1</translation>
    </message>
    <message>
        <source>Estimate only</source>
        <translation>仅估算</translation>
    </message>
    <message>
        <source>Run %1 instead</source>
        <translation>改为运行 %1</translation>
    </message>
    <message>
        <source>Run it anyway</source>
        <translation>仍然运行</translation>
    </message>
    <message>
        <source>measured %1</source>
        <translation>实测 %1</translation>
    </message>
    <message>
        <source>This run is from a notebook, and was made on %1.</source>
        <translation>这次运行来自笔记本，是在 %1 上运行的。</translation>
    </message>
    <message>
        <source>This run is from a notebook, and was made on the simulator.</source>
        <translation>这次运行来自笔记本，是在模拟器上运行的。</translation>
    </message>
    <message>
        <source>Choose an experiment, and press Run.</source>
        <translation>选择一个实验，然后点击“运行”。</translation>
    </message>
    <message>
        <source>From the run before</source>
        <translation>上一次运行的结果</translation>
    </message>
    <message>
        <source>From before your changes</source>
        <translation>修改之前的结果</translation>
    </message>
    <message>
        <source>%1, not calibrated</source>
        <translation>%1，未校准</translation>
    </message>
    <message>
        <source>1 instruction</source>
        <translation>1 条指令</translation>
    </message>
    <message>
        <source>%1 instructions</source>
        <translation>%1 条指令</translation>
    </message>
    <message>
        <source>%1 registers, at most %2 live</source>
        <translation>%1 个寄存器，最多 %2 个同时活跃</translation>
    </message>
    <message>
        <source>no spills</source>
        <translation>没有溢出</translation>
    </message>
    <message>
        <source>1 spill</source>
        <translation>1 处溢出</translation>
    </message>
    <message>
        <source>%1 spills</source>
        <translation>%1 处溢出</translation>
    </message>
    <message>
        <source>spill</source>
        <translation>溢出</translation>
    </message>
    <message>
        <source>machine code</source>
        <translation>机器码</translation>
    </message>
    <message>
        <source>live registers</source>
        <translation>活跃寄存器</translation>
    </message>
    <message>
        <source>on no line of this file</source>
        <translation>不属于本文件的任何一行</translation>
    </message>
    <message>
        <source>the estimate</source>
        <translation>估算值</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>It shares the L1 cache&apos;s port, so their times add up.</source>
        <translation>它与 L1 缓存共用一个端口，因此两者的耗时相加。</translation>
    </message>
    <message>
        <source>Machine code</source>
        <translation>机器码</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>顺序</translation>
    </message>
    <message>
        <source>by source line</source>
        <translation>按源代码行</translation>
    </message>
    <message>
        <source>by address</source>
        <translation>按地址</translation>
    </message>
    <message>
        <source>The source, its PTX and its machine code</source>
        <translation>源代码、它的 PTX 和机器码</translation>
    </message>
    <message>
        <source>read by nvdisasm</source>
        <translation>由 nvdisasm 读取</translation>
    </message>
    <message>
        <source>First spill</source>
        <translation>第一处溢出</translation>
    </message>
    <message>
        <source>Line %1 makes about %2 updates of %3, seen at %4.</source>
        <translation>第 %1 行对 %3 做了约 %2 次更新，观察到落在 %4上。</translation>
    </message>
    <message>
        <source>Each block has queues of its own; the longest takes %1 turns of %2 ns.</source>
        <translation>每个线程块各有自己的队列；最长的要排 %1 轮，每轮 %2 ns。</translation>
    </message>
    <message>
        <source>The longest queue takes %1 turns of %2 ns, one after another.</source>
        <translation>最长的队列要依次排 %1 轮，每轮 %2 ns。</translation>
    </message>
    <message>
        <source>● is one update</source>
        <translation>● 表示一次更新</translation>
    </message>
    <message>
        <source>● is %1 updates</source>
        <translation>● 表示 %1 次更新</translation>
    </message>
    <message>
        <source>It ties with %1 (%2).</source>
        <translation>它与%1（%2）不分高下。</translation>
    </message>
    <message>
        <source>That is %1 times as fast as %2 (%3).</source>
        <translation>速度是%2（%3）的 %1 倍。</translation>
    </message>
    <message>
        <source>That is %1 times as slow as %2 (%3).</source>
        <translation>耗时是%2（%3）的 %1 倍。</translation>
    </message>
    <message>
        <source>The time that each would need alone</source>
        <translation>每种资源单独需要的时间</translation>
    </message>
    <message>
        <source>The bytes that are read ↑ and written ↓</source>
        <translation>读取 ↑ 和写入 ↓ 的字节</translation>
    </message>
    <message>
        <source>The lines that take the time</source>
        <translation>耗时最多的行</translation>
    </message>
    <message>
        <source>Atomics queue for their place</source>
        <translation>原子操作在同一位置排队</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Where the estimated time goes</source>
        <translation>估算的时间花在哪里</translation>
    </message>
    <message>
        <source>estimated, not measured</source>
        <translation>估算值，并非实测</translation>
    </message>
    <message>
        <source>Estimating…</source>
        <translation>正在估算…</translation>
    </message>
    <message>
        <source>run %1</source>
        <translation>运行 %1</translation>
    </message>
    <message>
        <source>run %1, %2</source>
        <translation>运行 %1，%2</translation>
    </message>
    <message>
        <source>on its own, between two events</source>
        <translation>单独运行，两个事件之间</translation>
    </message>
    <message>
        <source>step %1 of %2</source>
        <translation>第 %1 / %2 步</translation>
    </message>
    <message>
        <source>Barrier %1: every warp has arrived, so all may go on.</source>
        <translation>屏障 %1：所有线程束都已到达，可以继续执行。</translation>
    </message>
    <message>
        <source>Warp %1 runs line %2 with all %3 lanes.</source>
        <translation>线程束 %1 执行第 %2 行，%3 个通道全部活跃。</translation>
    </message>
    <message>
        <source>Warp %1 runs line %2 with %3 of its 32 lanes.</source>
        <translation>线程束 %1 执行第 %2 行，32 个通道中有 %3 个活跃。</translation>
    </message>
    <message>
        <source>✗ Race: thread %1 reads %2, which thread %3 stored on line %4, with no barrier between.</source>
        <translation>✗ 竞争：线程 %1 读取 %2，而线程 %3 在第 %4 行写入过它，两者之间没有屏障。</translation>
    </message>
    <message>
        <source>✗ Race: thread %1 stores %2, as thread %3 did on line %4, with no barrier between.</source>
        <translation>✗ 竞争：线程 %1 写入 %2，而线程 %3 在第 %4 行也写入过它，两者之间没有屏障。</translation>
    </message>
    <message>
        <source>✗ Race: thread %1 stores %2, which thread %3 read on line %4, with no barrier between.</source>
        <translation>✗ 竞争：线程 %1 写入 %2，而线程 %3 在第 %4 行读取过它，两者之间没有屏障。</translation>
    </message>
    <message>
        <source>✗ It reads shared memory in which nothing has been stored yet.</source>
        <translation>✗ 它读取了尚未写入任何值的共享内存。</translation>
    </message>
    <message>
        <source>It stores %1.</source>
        <translation>它写入 %1。</translation>
    </message>
    <message>
        <source>It reads %1.</source>
        <translation>它读取 %1。</translation>
    </message>
    <message>
        <source>It stores %1 elements of %2.</source>
        <translation>它写入 %2 的 %1 个元素。</translation>
    </message>
    <message>
        <source>It reads %1 elements of %2.</source>
        <translation>它读取 %2 的 %1 个元素。</translation>
    </message>
    <message>
        <source>Values: %1</source>
        <translation>值：%1</translation>
    </message>
    <message>
        <source>It waits at the barrier.</source>
        <translation>它在屏障处等待。</translation>
    </message>
    <message>
        <source>It has ended.</source>
        <translation>它已结束。</translation>
    </message>
    <message>
        <source>active lane</source>
        <translation>活跃通道</translation>
    </message>
    <message>
        <source>at a barrier</source>
        <translation>在屏障处</translation>
    </message>
    <message>
        <source>touched now</source>
        <translation>正在访问</translation>
    </message>
    <message>
        <source>stored since the barrier</source>
        <translation>上个屏障后写入</translation>
    </message>
    <message>
        <source>earlier</source>
        <translation>更早</translation>
    </message>
    <message>
        <source>darker: larger</source>
        <translation>越深值越大</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>read while empty</source>
        <translation>未写先读</translation>
    </message>
    <message>
        <source>w%1</source>
        <translation>w%1</translation>
    </message>
    <message>
        <source>ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>waits on %1</source>
        <translation>等在 %1 行</translation>
    </message>
    <message>
        <source>not started</source>
        <translation>未开始</translation>
    </message>
    <message>
        <source>%1 (global)</source>
        <translation>%1（全局）</translation>
    </message>
    <message>
        <source>%1 (shared)</source>
        <translation>%1（共享）</translation>
    </message>
    <message>
        <source>lane %1: %2</source>
        <translation>通道 %1：%2</translation>
    </message>
    <message>
        <source>%1 is empty</source>
        <translation>%1 为空</translation>
    </message>
    <message>
        <source>Stepping</source>
        <translation>单步</translation>
    </message>
    <message>
        <source>« Barrier</source>
        <translation>« 屏障</translation>
    </message>
    <message>
        <source>Back to the barrier before (Page Up)</source>
        <translation>回到上一个屏障（Page Up）</translation>
    </message>
    <message>
        <source>‹ Line</source>
        <translation>‹ 行</translation>
    </message>
    <message>
        <source>One step back (Left)</source>
        <translation>后退一步（左方向键）</translation>
    </message>
    <message>
        <source>Play or pause (Space)</source>
        <translation>播放或暂停（空格键）</translation>
    </message>
    <message>
        <source>Line ›</source>
        <translation>行 ›</translation>
    </message>
    <message>
        <source>One step on (Right)</source>
        <translation>前进一步（右方向键）</translation>
    </message>
    <message>
        <source>Barrier »</source>
        <translation>屏障 »</translation>
    </message>
    <message>
        <source>On to the next barrier (Page Down)</source>
        <translation>前进到下一个屏障（Page Down）</translation>
    </message>
    <message>
        <source>Speed of play</source>
        <translation>播放速度</translation>
    </message>
    <message>
        <source>The block&apos;s warps and its shared memory</source>
        <translation>线程块的线程束和共享内存</translation>
    </message>
    <message>
        <source>A moment in %1</source>
        <translation>%1 的某一时刻</translation>
    </message>
    <message>
        <source>The block runs no line of the kernel. %1</source>
        <translation>这个线程块没有执行核函数的任何一行。%1</translation>
    </message>
    <message>
        <source>&amp;Sweep</source>
        <translation>遍历(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Compare all implementations</source>
        <translation>对比所有实现(&amp;C)</translation>
    </message>
    <message>
        <source>Find the best &amp;block size</source>
        <translation>寻找最佳块大小(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Vary any setting…</source>
        <translation>改变任意设置(&amp;V)…</translation>
    </message>
    <message>
        <source>Only &amp;estimate the points</source>
        <translation>各点仅估算(&amp;E)</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>屋顶线</translation>
    </message>
    <message>
        <source>Estimated for the %1, not measured, under the rates that the estimates rest on. A run is placed by the least work and traffic that its problem needs; error bars span its range.</source>
        <translation>按 %1 估算，并非实测；上限是估算所依据的速率。每次运行按其问题所需的最少运算量和访存量定位；误差线表示其范围。</translation>
    </message>
    <message>
        <source>%1, with roofs as measured on it. A run is placed by the least work and traffic that its problem needs; error bars span the quartiles.</source>
        <translation>%1，屋顶为该卡的实测值。每次运行按其问题所需的最少计算量和访存量定位；误差棒表示四分位区间。</translation>
    </message>
    <message>
        <source>A roofline places runs under the limits of a GPU, so it needs a right run with a time.</source>
        <translation>屋顶线图把运行画在 GPU 的上限之下，因此需要一次结果正确且有耗时的运行。</translation>
    </message>
    <message>
        <source>These runs do no arithmetic, so their only roof is a copy’s %1 GB/s.</source>
        <translation>这些运行不做算术运算，因此唯一的屋顶是复制的速度 %1 GB/s。</translation>
    </message>
    <message>
        <source>Arithmetic intensity (FLOP per byte)</source>
        <translation>算术强度（FLOP/字节）</translation>
    </message>
    <message>
        <source>The roofs of %1 have not been measured. Open this view while that GPU is in use.</source>
        <translation>尚未测量 %1 的屋顶。请在使用该 GPU 时打开此视图。</translation>
    </message>
    <message>
        <source>Measuring the roofs of %1…</source>
        <translation>正在测量 %1 的屋顶…</translation>
    </message>
    <message>
        <source>%1: %2 TFLOP/s</source>
        <translation>%1：%2 TFLOP/s</translation>
    </message>
    <message>
        <source>Memory: %1 GB/s</source>
        <translation>内存：%1 GB/s</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>遍历</translation>
    </message>
    <message>
        <source>Vary</source>
        <translation>改变</translation>
    </message>
    <message>
        <source>and</source>
        <translation>以及</translation>
    </message>
    <message>
        <source>Setting %1</source>
        <translation>设置 %1</translation>
    </message>
    <message>
        <source>Values of setting %1</source>
        <translation>设置 %1 的取值</translation>
    </message>
    <message>
        <source>over</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>Separate the values by commas. Join settings with + to move them together. A macro or scalar of your own kernel can be named too.</source>
        <translation>各个值用逗号分隔。用 + 连接多个设置，可让它们一起变化。也可以填写你自己核函数中的宏或标量。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Points: %1</source>
        <translation>点数：%1</translation>
    </message>
    <message>
        <source>%1, tied for best</source>
        <translation>%1，并列最优</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Partly searched</source>
        <translation>仅部分搜索</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>Tied for best</source>
        <translation>并列最优</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>✕ wrong</source>
        <translation>✕ 错误</translation>
    </message>
    <message>
        <source>not measured</source>
        <translation>未测量</translation>
    </message>
    <message>
        <source>%1 (◐ partly searched)</source>
        <translation>%1（◐ 仅部分搜索）</translation>
    </message>
    <message>
        <source>%1, %2% of the library’s speed</source>
        <translation>%1，为库速度的 %2%</translation>
    </message>
    <message>
        <source>Simulating one of these points would take about %1.</source>
        <translation>模拟其中一个点就需要约 %1。</translation>
    </message>
    <message>
        <source>%1 points tie, since launch cost dominates at this size: %2.</source>
        <translation>%1 个点不分高下，因为这个尺寸下启动开销占主导：%2。</translation>
    </message>
    <message>
        <source>%1 points tie for best: %2.</source>
        <translation>%1 个点并列最优：%2。</translation>
    </message>
    <message>
        <source>What to plot</source>
        <translation>绘图内容</translation>
    </message>
    <message>
        <source>Form of the plot</source>
        <translation>图表形式</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>折线</translation>
    </message>
    <message>
        <source>Heatmap</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>%1（按 %2）</translation>
    </message>
    <message>
        <source>%1. Counted on the simulator.</source>
        <translation>%1。由模拟器计数。</translation>
    </message>
    <message>
        <source>%1. Estimated for the %2, not measured; error bars span each estimate&apos;s range.</source>
        <translation>%1。按 %2 估算，并非实测；误差线表示各估算值的范围。</translation>
    </message>
    <message>
        <source>%1. Measured on %2; error bars span the quartiles.</source>
        <translation>%1。在 %2 上测得；误差棒表示四分位区间。</translation>
    </message>
    <message>
        <source>A sweep runs the experiment over several sizes, blocks or implementations. Start one from the Sweep menu.</source>
        <translation>遍历会用多种尺寸、线程块或实现来运行同一个实验。请从“遍历”菜单开始。</translation>
    </message>
    <message>
        <source>%1 of %2 points have run.</source>
        <translation>已运行 %2 个点中的 %1 个。</translation>
    </message>
    <message>
        <source>No point has this figure. Point at one to see why.</source>
        <translation>所有点都没有这项数据。将鼠标指向某个点可查看原因。</translation>
    </message>
    <message>
        <source>Fewest: %1, %2. A count is not a time.</source>
        <translation>最少：%1，%2。计数不等于耗时。</translation>
    </message>
    <message>
        <source>Best: %1, %2. Click to open a run.</source>
        <translation>最佳：%1，%2。单击可打开运行。</translation>
    </message>
    <message>
        <source>--step takes a step&apos;s number, from 1, not “%1”.</source>
        <translation>--step 需要步骤的编号（从 1 开始），不能是“%1”。</translation>
    </message>
    <message>
        <source>--step and --question are for a lesson. Name one with --lesson.</source>
        <translation>--step 和 --question 只用于课程。请用 --lesson 指定课程。</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation>课程(&amp;L)</translation>
    </message>
    <message>
        <source>E&amp;xamples</source>
        <translation>示例(&amp;X)</translation>
    </message>
    <message>
        <source>A lesson brings its own experiments, so name none beside --lesson.</source>
        <translation>课程自带实验，使用 --lesson 时请不要另外指定实验。</translation>
    </message>
    <message>
        <source>Answer, or next step</source>
        <translation>显示答案或下一步</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>&amp;Open a lesson…</source>
        <translation>打开课程(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a lesson</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>&amp;Add what I see as a step…</source>
        <translation>把当前所见添加为一步(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Save the history as a lesson…</source>
        <translation>将历史记录保存为课程(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Go to a step</source>
        <translation>跳到步骤(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Your lessons</source>
        <translation>你的课程(&amp;Y)</translation>
    </message>
    <message>
        <source>Step %1 is added to %2.</source>
        <translation>第 %1 步已添加到 %2。</translation>
    </message>
    <message>
        <source>Save the history as a lesson</source>
        <translation>将历史记录保存为课程</translation>
    </message>
    <message>
        <source>What do you expect this to show?</source>
        <translation>你预计会看到什么？</translation>
    </message>
    <message>
        <source>A step with no view needs a title, and an introduction, an answer or a picture.</source>
        <translation>没有视图的步骤需要标题，以及引言、答案或图片中的至少一项。</translation>
    </message>
    <message>
        <source>The views do not show the form&apos;s experiment yet. Run it, and then add the step.</source>
        <translation>视图还没有显示表单中的实验。请先运行，再添加步骤。</translation>
    </message>
    <message>
        <source>A lesson is made of the history&apos;s runs, and there are none yet.</source>
        <translation>课程由历史记录中的运行组成，而现在还没有任何运行。</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>End lesson</source>
        <translation>结束课程</translation>
    </message>
    <message>
        <source>To record it again: %1</source>
        <translation>重新录制的方法：%1</translation>
    </message>
    <message>
        <source>Show the answer</source>
        <translation>显示答案</translation>
    </message>
    <message>
        <source>Run and see</source>
        <translation>运行看看</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>The lesson has steps 1 to %1, and no step %2.</source>
        <translation>这门课程只有第 1 至 %1 步，没有第 %2 步。</translation>
    </message>
    <message>
        <source>The step “%1” asks for the view “%2”, and there is none of that name.</source>
        <translation>步骤“%1”要求显示视图“%2”，但没有这个视图。</translation>
    </message>
    <message>
        <source>There is no lesson “%1”. The lessons are: %2.</source>
        <translation>没有名为“%1”的课程。可用的课程有：%2。</translation>
    </message>
    <message>
        <source>%1 is not a PNG or JPEG picture, or is damaged or too large to show.</source>
        <translation>%1 不是 PNG 或 JPEG 图片，或者已损坏，或者大得无法显示。</translation>
    </message>
    <message>
        <source>Add what I see as a step</source>
        <translation>把当前所见添加为一步</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Step&apos;s title</source>
        <translation>步骤标题</translation>
    </message>
    <message>
        <source>Introduction</source>
        <translation>引言</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Second view</source>
        <translation>第二个视图</translation>
    </message>
    <message>
        <source>Lesson&apos;s file</source>
        <translation>课程文件</translation>
    </message>
    <message>
        <source>The step goes at its end. A new name starts a new lesson.</source>
        <translation>这一步会加在文件末尾。使用新的文件名则新建一门课程。</translation>
    </message>
    <message>
        <source>Add the step</source>
        <translation>添加这一步</translation>
    </message>
    <message>
        <source>No view</source>
        <translation>无视图</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>加载</translation>
    </message>
    <message>
        <source>New value</source>
        <translation>新值</translation>
    </message>
    <message>
        <source>Type a number and press Enter to run with it.</source>
        <translation>输入一个数，按 Enter 即可用它运行。</translation>
    </message>
    <message>
        <source>Reads an input from a .npy or CSV file.</source>
        <translation>从 .npy 或 CSV 文件读取输入。</translation>
    </message>
    <message>
        <source>%1 (%2) from a file…</source>
        <translation>从文件读取 %1（%2）…</translation>
    </message>
    <message>
        <source>“%1” is no value of the type %2.</source>
        <translation>“%1”不是 %2 类型的值。</translation>
    </message>
    <message>
        <source>Load %1</source>
        <translation>加载 %1</translation>
    </message>
    <message>
        <source>Tensors (*.npy *.csv *.tsv *.txt)</source>
        <translation>张量 (*.npy *.csv *.tsv *.txt)</translation>
    </message>
    <message>
        <source>Rows and columns, as in 40 x 70, and then Enter. Leave it empty for the usual shape.</source>
        <translation>输入行数和列数，如 40 x 70，然后按回车。留空则使用默认形状。</translation>
    </message>
    <message>
        <source>A shape is whole numbers from 1, as in 40 x 70, not “%1”.</source>
        <translation>形状由不小于 1 的整数组成，如 40 x 70，而不是“%1”。</translation>
    </message>
    <message>
        <source>In memory</source>
        <translation>在内存中</translation>
    </message>
    <message>
        <source>byte</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>Bytes %1 to %2 are padding: no element lies here.</source>
        <translation>字节 %1 至 %2 是填充：这里没有元素。</translation>
    </message>
    <message>
        <source>%1 is at byte %2 = %3</source>
        <translation>%1 位于字节 %2 = %3</translation>
    </message>
    <message>
        <source>padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>chosen; numbers are places in memory</source>
        <translation>已选中；数字是内存中的位置</translation>
    </message>
    <message>
        <source>It holds %1 values of %2 in %3 bytes.</source>
        <translation>它存有 %1 个 %2 值，占 %3 字节。</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储</translation>
    </message>
    <message>
        <source>The arrow keys move through the tensor; + and − move through memory.</source>
        <translation>方向键在张量中移动；+ 和 − 在内存中移动。</translation>
    </message>
    <message>
        <source>How “%1” lies in memory</source>
        <translation>“%1”在内存中的布局</translation>
    </message>
    <message>
        <source>Run a kernel that has a buffer to see how it lies in memory.</source>
        <translation>运行一个带缓冲区的核函数，即可查看缓冲区在内存中的布局。</translation>
    </message>
    <message>
        <source>before</source>
        <translation>运行前</translation>
    </message>
    <message>
        <source>input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>reference</source>
        <translation>参考值</translation>
    </message>
    <message>
        <source>NaN or unwritten</source>
        <translation>NaN 或未写入</translation>
    </message>
    <message>
        <source>value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Moment</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Values of %1: %2</source>
        <translation>%1 的值：%2</translation>
    </message>
    <message>
        <source>This run kept no values. Run it, without an error, to see them.</source>
        <translation>这次运行没有保留数值。无错误地运行一次即可查看。</translation>
    </message>
    <message>
        <source>This kernel has no buffers.</source>
        <translation>这个核函数没有缓冲区。</translation>
    </message>
    <message>
        <source>all</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>right</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>Click an input and type to change it.</source>
        <translation>单击输入中的元素，键入新值即可修改。</translation>
    </message>
    <message>
        <source>line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>reads %1</source>
        <translation>读取 %1</translation>
    </message>
    <message>
        <source>writes %1</source>
        <translation>写入 %1</translation>
    </message>
    <message>
        <source>✗ %1 out of range</source>
        <translation>✗ %1 处越界</translation>
    </message>
    <message>
        <source>Idle: it reads and writes no memory.</source>
        <translation>空闲：不读写内存。</translation>
    </message>
    <message>
        <source>read</source>
        <translation>已读</translation>
    </message>
    <message>
        <source>untouched</source>
        <translation>未访问</translation>
    </message>
    <message>
        <source>The CSV lists %1 more.</source>
        <translation>CSV 中还列有 %1 项。</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>The source, with this thread&apos;s values</source>
        <translation>源码及此线程的值</translation>
    </message>
    <message>
        <source>Its values, line by line, and the memory that it touches</source>
        <translation>它在各行的值，以及它访问的内存</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Scroll to zoom, drag to pan, double-click to see it all. The arrow keys move the mark.</source>
        <translation>滚动缩放，拖动平移，双击显示全图。方向键可移动标记。</translation>
    </message>
    <message>
        <source>index</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>Line %1 expects %2 %3 %4, but it is %5</source>
        <translation>第 %1 行预期 %2 %3 %4，实际却是 %5</translation>
    </message>
    <message>
        <source>Line %1 checks %2, which the run does not have. %3</source>
        <translation>第 %1 行要检查 %2，但这次运行没有这一项。%3</translation>
    </message>
    <message>
        <source>This is not UTF-8 text. Save it as UTF-8.</source>
        <translation>这不是 UTF-8 文本。请以 UTF-8 编码保存。</translation>
    </message>
    <message>
        <source>This kernel has no closing %1.</source>
        <translation>这个核函数缺少结尾的 %1。</translation>
    </message>
    <message>
        <source>“%1” is not a whole number, 0 or more.</source>
        <translation>“%1”不是非负整数。</translation>
    </message>
    <message>
        <source>A lesson needs a title after “# ”, and steps that each start with “## ”.</source>
        <translation>课程需要一个以“# ”开头的标题，以及若干以“## ”开头的步骤。</translation>
    </message>
    <message>
        <source>This comes before the first step, which starts with “## ”.</source>
        <translation>这一行位于第一个步骤之前；步骤以“## ”开头。</translation>
    </message>
    <message>
        <source>This step has a kernel with no “run:” line after it.</source>
        <translation>这一步的核函数后面没有“run:”行。</translation>
    </message>
    <message>
        <source>This step has no “run:” line.</source>
        <translation>这一步没有“run:”行。</translation>
    </message>
    <message>
        <source>The picture %1 lies outside the lesson&apos;s folder. Move it there.</source>
        <translation>图片 %1 不在课程所在的文件夹内。请把它移到那里。</translation>
    </message>
    <message>
        <source>There is no picture %1 in the lesson&apos;s folder.</source>
        <translation>课程所在的文件夹中没有图片 %1。</translation>
    </message>
    <message>
        <source>A step has one picture. Start another step for this one.</source>
        <translation>每一步只能有一张图片。请为这张图片另起一步。</translation>
    </message>
    <message>
        <source>A check follows the “run:” line that it is about.</source>
        <translation>check 应写在它所针对的“run:”行之后。</translation>
    </message>
    <message>
        <source>A step shows one or two views, not %1.</source>
        <translation>每一步显示一个或两个视图，不能是 %1 个。</translation>
    </message>
    <message>
        <source>A check has the form KEY = VALUE, with =, &lt;, &gt; or has.</source>
        <translation>check 的格式为 KEY = VALUE，关系可以是 =、&lt;、&gt; 或 has。</translation>
    </message>
    <message>
        <source>The lesson would be larger than %1, the most that Warpglass opens. Remove some runs.</source>
        <translation>课程将超过 %1，这是 Warpglass 能打开的上限。请删去一些运行。</translation>
    </message>
    <message>
        <source>The kernel&apos;s headers are in %1, and a lesson&apos;s must lie in or below its own folder.</source>
        <translation>核函数的头文件在 %1 中，而课程的头文件必须位于课程所在的文件夹或其子文件夹内。</translation>
    </message>
    <message>
        <source>Step %1 needs a GPU, and the lesson has no recording of it as it now stands. To make one, run warpglass-cli lesson FILE --record on a computer with a GPU.</source>
        <translation>第 %1 步需要 GPU，而课程中没有与它当前内容对应的录制结果。要录制，请在有 GPU 的计算机上运行 warpglass-cli lesson FILE --record。</translation>
    </message>
    <message>
        <source>A lesson describes experiments. It cannot ask for help, start a command or write a file.</source>
        <translation>课程只能描述实验，不能请求帮助、执行命令或写文件。</translation>
    </message>
    <message>
        <source>%1 is not text, so a lesson cannot hold it.</source>
        <translation>%1 不是文本，无法放入课程。</translation>
    </message>
    <message>
        <source>Name an operation, or give a kernel above this line.</source>
        <translation>请指定一个运算，或在这一行上方给出核函数。</translation>
    </message>
    <message>
        <source>Name a program&apos;s files, or give its text above this line.</source>
        <translation>请指定程序的文件，或在这一行上方给出它的代码。</translation>
    </message>
    <message>
        <source>%1 takes a whole number from 0 to %2, not “%3”.</source>
        <translation>%1 需要 0 到 %2 之间的整数，不能是“%3”。</translation>
    </message>
    <message>
        <source>%1 is for a kernel of your own. Name its file with --kernel.</source>
        <translation>%1 只用于你自己的核函数。请用 --kernel 指定它的文件。</translation>
    </message>
    <message>
        <source>%1 takes a number, 0 or more, not “%2”.</source>
        <translation>%1 需要一个非负数，不能是“%2”。</translation>
    </message>
    <message>
        <source>Name an operation, an experiment file, or a kernel with --kernel. To see the operations, run warpglass-cli list.</source>
        <translation>请指定运算或实验文件，或用 --kernel 指定核函数。运行 warpglass-cli list 可查看所有运算。</translation>
    </message>
    <message>
        <source>To run a kernel of %1, put --kernel before it. To run its main, use warpglass-cli exec.</source>
        <translation>要运行 %1 中的核函数，请在它前面加上 --kernel。要运行它的 main，请使用 warpglass-cli exec。</translation>
    </message>
    <message>
        <source>%1 needs a value. See %2 --help.</source>
        <translation>%1 需要一个值。参见 %2 --help。</translation>
    </message>
    <message>
        <source>%1. See %2 --help.</source>
        <translation>%1。参见 %2 --help。</translation>
    </message>
    <message>
        <source>%1 does not take “%2”. See %1 --help.</source>
        <translation>%1 不接受“%2”。参见 %1 --help。</translation>
    </message>
    <message>
        <source>%1 takes %2, not “%3”.</source>
        <translation>%1 的值应为 %2，不能是“%3”。</translation>
    </message>
    <message>
        <source>“%1” is one word too many. Only a program has several files.</source>
        <translation>“%1”是多余的。只有程序才有多个文件。</translation>
    </message>
    <message>
        <source>%1 is for a whole program. Name its source files.</source>
        <translation>%1 用于完整的程序。请给出它的源文件。</translation>
    </message>
    <message>
        <source>There is no tensor named “%1”, nor any other.</source>
        <translation>没有名为“%1”的张量，也没有其他张量。</translation>
    </message>
    <message>
        <source>There is no tensor named “%1”. There are: %2.</source>
        <translation>没有名为“%1”的张量。现有的是：%2。</translation>
    </message>
    <message>
        <source>The kernel does not compile for the simulator: %1</source>
        <translation>核函数无法针对模拟器编译：%1</translation>
    </message>
    <message>
        <source>Integers must be exact.</source>
        <translation>整数必须完全相等。</translation>
    </message>
    <message>
        <source>%1·S, where S sums the terms&apos; magnitudes.</source>
        <translation>%1·S，其中 S 是各项绝对值之和。</translation>
    </message>
    <message>
        <source>Half of the smallest term, since these inputs leave nothing to round.</source>
        <translation>最小一项的一半，因为这些输入不会产生舍入。</translation>
    </message>
    <message>
        <source>small whole numbers in %1</source>
        <translation>%1 取小整数</translation>
    </message>
    <message>
        <source>small whole numbers in %1, with every term 0 but number %2</source>
        <translation>%1 取小整数，除第 %2 项外各项均为 0</translation>
    </message>
    <message>
        <source>small whole numbers in %1, with every term 0 but numbers %2 to %3</source>
        <translation>%1 取小整数，除第 %2 至 %3 项外各项均为 0</translation>
    </message>
    <message>
        <source>float64 on the CPU</source>
        <translation>CPU 上的 float64 计算</translation>
    </message>
    <message>
        <source>%1·|reference| + %2·S + %3, where S sums the terms&apos; magnitudes; additions in a row: %4, in %5.</source>
        <translation>%1·|参考值| + %2·S + %3，其中 S 是各项绝对值之和；以 %5 连续累加 %4 次。</translation>
    </message>
    <message>
        <source>%1·max(1, |reference|), as chosen.</source>
        <translation>%1·max(1, |参考值|)，按你的设定。</translation>
    </message>
    <message>
        <source>The compiler was stopped at its limit of %1. Look for a template that multiplies its own instances, a huge loop that is unrolled, or a huge array with an initialiser.</source>
        <translation>编译器达到 %1 的上限，已被终止。请检查是否有实例成倍增长的模板、被展开的巨大循环，或带初始值的巨大数组。</translation>
    </message>
    <message>
        <source>%1 seconds</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 of memory</source>
        <translation>%1 内存</translation>
    </message>
    <message>
        <source>The compiler had not finished after %1 seconds, though it was mostly waiting. Check that each #include names a plain file.</source>
        <translation>编译器在 %1 秒后仍未完成，且大部分时间都在等待。请检查每条 #include 指向的是否都是普通文件。</translation>
    </message>
    <message>
        <source>The compiler failed: %1</source>
        <translation>编译器出错：%1</translation>
    </message>
    <message>
        <source>“%1” is not a name that a macro can have.</source>
        <translation>“%1”不是合法的宏名。</translation>
    </message>
    <message>
        <source>The value of the macro %1 must fit on one line.</source>
        <translation>宏 %1 的值必须写在一行内。</translation>
    </message>
    <message>
        <source>The kernel&apos;s text takes %1 bytes, and the most that is compiled is %2.</source>
        <translation>核函数的源码有 %1 字节，而最多只能编译 %2 字节。</translation>
    </message>
    <message>
        <source>The kernel&apos;s file has zero bytes in it, so it is not UTF-8 text. Save it as UTF-8.</source>
        <translation>核函数的文件中含有值为零的字节，因此不是 UTF-8 文本。请以 UTF-8 编码保存。</translation>
    </message>
    <message>
        <source>The text has no kernel %1: %2.</source>
        <translation>源码中没有核函数 %1：%2。</translation>
    </message>
    <message>
        <source>The text has no __constant__ or __device__ variable, so %1 cannot be set.</source>
        <translation>源码中没有 __constant__ 或 __device__ 变量，因此无法设置 %1。</translation>
    </message>
    <message>
        <source>The text has no __constant__ or __device__ variable named %1. It has: %2.</source>
        <translation>源码中没有名为 %1 的 __constant__ 或 __device__ 变量。现有的是：%2。</translation>
    </message>
    <message>
        <source>Slides, PDFs and input methods bring curly quotes, long dashes and wide punctuation. Retype them as plain ASCII.</source>
        <translation>幻灯片、PDF 和输入法会带入弯引号、长破折号和全角标点。请改用半角 ASCII 字符重新输入。</translation>
    </message>
    <message>
        <source>Give the header&apos;s folder with -I (Headers, in the window), or remove the #include and the code that needs it.</source>
        <translation>请用 -I（窗口中的“头文件”一栏）给出头文件所在的文件夹，或删去这条 #include 和用到它的代码。</translation>
    </message>
    <message>
        <source>Check the spelling, and declare it before this line. If it is a macro, give it a value.</source>
        <translation>请检查拼写，并在这一行之前声明它。如果它是宏，请给它一个值。</translation>
    </message>
    <message>
        <source>The text&apos;s own #define wins over a macro given outside it. Put it inside #ifndef and #endif.</source>
        <translation>源码自己的 #define 会覆盖从外部给出的宏。请把它放在 #ifndef 和 #endif 之间。</translation>
    </message>
    <message>
        <source>A kernel can call only __device__ functions. Mark the function __device__, or __host__ __device__.</source>
        <translation>核函数只能调用 __device__ 函数。请给该函数加上 __device__ 或 __host__ __device__。</translation>
    </message>
    <message>
        <source>Arrays declared __shared__ may take 48 KiB in all. Shrink them, or use extern __shared__ and give its size with the launch.</source>
        <translation>声明为 __shared__ 的数组总共最多占 48 KiB。请缩小数组，或改用 extern __shared__ 并在启动时给出大小。</translation>
    </message>
    <message>
        <source>In %1, line %2: %3</source>
        <translation>%1 第 %2 行：%3</translation>
    </message>
    <message>
        <source>The text has no __global__ function to run. If it is a template, give the entry with its arguments, as in scale&lt;float,16&gt;.</source>
        <translation>源码中没有可运行的 __global__ 函数。如果它是模板，请在入口中带上实参，例如 scale&lt;float,16&gt;。</translation>
    </message>
    <message>
        <source>The text has no kernel named %1. It has: %2. A template needs its arguments, as in scale&lt;float,16&gt;.</source>
        <translation>源码中没有名为 %1 的核函数。现有的是：%2。模板需带上实参，例如 scale&lt;float,16&gt;。</translation>
    </message>
    <message>
        <source>The text has several kernels: %1. Choose one as the entry.</source>
        <translation>源码中有多个核函数：%1。请选择一个作为入口。</translation>
    </message>
    <message>
        <source>%1 failed: %2</source>
        <translation>%1 失败：%2</translation>
    </message>
    <message>
        <source>The machine code has no kernel %1.</source>
        <translation>机器码中没有核函数 %1。</translation>
    </message>
    <message>
        <source>Whole programs, with main and host headers.</source>
        <translation>带 main 和主机头文件的完整程序。</translation>
    </message>
    <message>
        <source>NVRTC failed with %1: %2</source>
        <translation>NVRTC 出错（%1）：%2</translation>
    </message>
    <message>
        <source>Compiling any kernel.</source>
        <translation>编译任何核函数。</translation>
    </message>
    <message>
        <source>Kernels with f16, bf16, tensor cores or cooperative groups.</source>
        <translation>使用 f16、bf16、张量核心或协作组的核函数。</translation>
    </message>
    <message>
        <source>%1 is not UTF-8, and to the compiler the comment on its line %2 ends in a backslash, which would make line %3 a comment too. Save the file as UTF-8.</source>
        <translation>%1 不是 UTF-8 编码：在编译器看来，第 %2 行的注释以反斜杠结尾，第 %3 行也会因此变成注释。请把文件另存为 UTF-8。</translation>
    </message>
    <message>
        <source>The text</source>
        <translation>源码</translation>
    </message>
    <message>
        <source>There is no card “%1”. Choose from %2.</source>
        <translation>没有名为“%1”的显卡。请从 %2 中选择。</translation>
    </message>
    <message>
        <source>Launch cost</source>
        <translation>启动开销</translation>
    </message>
    <message>
        <source>Starting blocks</source>
        <translation>启动线程块</translation>
    </message>
    <message>
        <source>Issuing instructions</source>
        <translation>发射指令</translation>
    </message>
    <message>
        <source>Integer arithmetic</source>
        <translation>整数运算</translation>
    </message>
    <message>
        <source>f32 arithmetic</source>
        <translation>f32 运算</translation>
    </message>
    <message>
        <source>f64 arithmetic</source>
        <translation>f64 运算</translation>
    </message>
    <message>
        <source>Special functions</source>
        <translation>特殊函数</translation>
    </message>
    <message>
        <source>Tensor cores</source>
        <translation>张量核心</translation>
    </message>
    <message>
        <source>L1 cache</source>
        <translation>L1 缓存</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>Constant memory</source>
        <translation>常量内存</translation>
    </message>
    <message>
        <source>L2 cache</source>
        <translation>L2 缓存</translation>
    </message>
    <message>
        <source>DRAM</source>
        <translation>DRAM</translation>
    </message>
    <message>
        <source>Queued atomics</source>
        <translation>原子操作排队</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>estimated %1 (%2 to %3) on the %4</source>
        <translation>在 %4 上估算为 %1（%2 至 %3）</translation>
    </message>
    <message>
        <source>estimated %1 (%2 to %3) on the %4, which is not calibrated</source>
        <translation>在 %4（未校准）上估算为 %1（%2 至 %3）</translation>
    </message>
    <message>
        <source>“%1” is not a fill. Use random, zeros, ones, iota, const:V, a list such as 1,2,3, or @FILE.</source>
        <translation>“%1”不是有效的初值。请使用 random、zeros、ones、iota、const:V、1,2,3 这样的列表，或 @FILE。</translation>
    </message>
    <message>
        <source>Value %1 of the fill, “%2”, is not a number.</source>
        <translation>初值中的第 %1 个值“%2”不是数。</translation>
    </message>
    <message>
        <source>“%1” has %2 values, but const: takes one.</source>
        <translation>“%1”有 %2 个值，但 const: 只接受一个。</translation>
    </message>
    <message>
        <source>“%1” is not a device. Use auto, gpu, gpu:N or sim.</source>
        <translation>“%1”不是设备。请使用 auto、gpu、gpu:N 或 sim。</translation>
    </message>
    <message>
        <source>The host has no memory left for %1 more (%2).</source>
        <translation>主机内存不足，无法再分配 %1（%2）。</translation>
    </message>
    <message>
        <source>Cannot start another process: %1.</source>
        <translation>无法启动新进程：%1。</translation>
    </message>
    <message>
        <source>It ended with status %1.</source>
        <translation>它已退出，状态码为 %1。</translation>
    </message>
    <message>
        <source>It was ended by signal %1 (%2).</source>
        <translation>它被信号 %1（%2）终止。</translation>
    </message>
    <message>
        <source>It took too long, and was ended.</source>
        <translation>它耗时过长，已被终止。</translation>
    </message>
    <message>
        <source>It took too much memory, and was ended.</source>
        <translation>它占用内存过多，已被终止。</translation>
    </message>
    <message>
        <source>It started too many processes, and was ended.</source>
        <translation>它启动的进程过多，已被终止。</translation>
    </message>
    <message>
        <source>It printed too much, and was ended.</source>
        <translation>它输出的内容过多，已被终止。</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>Make inputs</source>
        <translation>生成输入</translation>
    </message>
    <message>
        <source>Upload</source>
        <translation>上传</translation>
    </message>
    <message>
        <source>Checked launch</source>
        <translation>启动并校验</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Timing samples</source>
        <translation>计时采样</translation>
    </message>
    <message>
        <source>Run the program</source>
        <translation>运行程序</translation>
    </message>
    <message>
        <source>Estimate the time</source>
        <translation>估算耗时</translation>
    </message>
    <message>
        <source>bubblewrap 0.8 or newer must be allowed to make namespaces, but it says: %1.</source>
        <translation>需要允许 bubblewrap 0.8 或更新版本创建命名空间，但它报告：%1。</translation>
    </message>
    <message>
        <source>bubblewrap is missing; Debian&apos;s package has that name.</source>
        <translation>缺少 bubblewrap；Debian 的软件包与它同名。</translation>
    </message>
    <message>
        <source>This program must run confined, which cannot be set up here. %1 If you trust the program with your files, run it with --unconfined.</source>
        <translation>此程序必须隔离运行，但这里无法建立隔离。%1 如果你信任它访问你的文件，请用 --unconfined 运行。</translation>
    </message>
    <message>
        <source>Cannot make the folder %1: %2.</source>
        <translation>无法创建文件夹 %1：%2。</translation>
    </message>
    <message>
        <source>Atomics on %1 in shared memory take about %2 turns on each multiprocessor, one after another.</source>
        <translation>对共享内存中 %1 的原子操作，在每个多处理器上要依次排约 %2 轮。</translation>
    </message>
    <message>
        <source>Add up in registers or with shuffles first, or give each warp a copy of its own.</source>
        <translation>先在寄存器中或用洗牌指令求和，或者给每个线程束一份自己的副本。</translation>
    </message>
    <message>
        <source>About %1 atomics on %2 queue for the same few places: %3 turns follow each other at the busiest, %4 ns each.</source>
        <translation>对 %2 的约 %1 次原子操作挤在少数几个位置排队：最忙的位置要依次排 %3 轮，每轮 %4 ns。</translation>
    </message>
    <message>
        <source>Add up within each block first, in registers or shared memory, so that a block makes one atomic for each result.</source>
        <translation>先在每个线程块内用寄存器或共享内存求和，使每个线程块对每个结果只做一次原子操作。</translation>
    </message>
    <message>
        <source>Warps wait for their own results, and a multiprocessor has %1 of at most %2 to run meanwhile.</source>
        <translation>线程束在等待自己的结果，而一个多处理器在此期间只有 %1 个线程束可运行（最多可有 %2 个）。</translation>
    </message>
    <message>
        <source>The grid gives work to only %1 of the %2 multiprocessors. Divide the work among more blocks.</source>
        <translation>网格只让 %2 个多处理器中的 %1 个有事可做。请把工作分给更多的线程块。</translation>
    </message>
    <message>
        <source>Give each thread several loads or sums that do not depend on each other, and use fewer barriers.</source>
        <translation>让每个线程有几个互不依赖的读取或累加，并少用屏障。</translation>
    </message>
    <message>
        <source>Launch more threads, with less work for each.</source>
        <translation>启动更多线程，每个线程少做一些。</translation>
    </message>
    <message>
        <source>Let more warps fit on a multiprocessor: the Occupancy view shows what keeps them out.</source>
        <translation>让一个多处理器容纳更多线程束：“占用率”视图会显示是什么限制了它们。</translation>
    </message>
    <message>
        <source>Threads ask L1 for %1, and its port serves at most 128 bytes a cycle, hit or miss: %2 of passes.</source>
        <translation>线程向 L1 请求 %1，而无论是否命中，它的端口每周期最多提供 128 字节：共需 %2。</translation>
    </message>
    <message>
        <source>Let neighbouring threads touch neighbouring elements, and keep values that are used again in registers.</source>
        <translation>让相邻线程访问相邻元素，并把要再次使用的值留在寄存器中。</translation>
    </message>
    <message>
        <source>Shared memory goes through the same port as L1, at most 128 bytes a cycle: %1 of passes, and %2 for L1.</source>
        <translation>共享内存与 L1 走同一个端口，每周期最多 128 字节：共享内存需 %1，L1 另需 %2。</translation>
    </message>
    <message>
        <source>%1: that pipe is busy for %2.</source>
        <translation>%1：该流水线要忙 %2。</translation>
    </message>
    <message>
        <source>There is so little work that the fixed cost of a launch, %1, is the largest part.</source>
        <translation>工作量太小，启动的固定开销（%1）占了最大的部分。</translation>
    </message>
    <message>
        <source>Nothing in the kernel matters at this size. Give a launch more work, or join several into one.</source>
        <translation>在这个尺寸下，核函数怎么写都无关紧要。给一次启动更多工作，或把几次启动合为一次。</translation>
    </message>
    <message>
        <source>The card needs %1 just to start %2 blocks.</source>
        <translation>显卡仅启动 %2 个线程块就需要 %1。</translation>
    </message>
    <message>
        <source>Use fewer blocks: larger ones, or several elements for each thread.</source>
        <translation>少用些线程块：加大线程块，或让每个线程处理多个元素。</translation>
    </message>
    <message>
        <source>The warps run about %1 instructions, and each scheduler issues only one a cycle.</source>
        <translation>线程束共执行约 %1 条指令，而每个调度器每周期只发射一条。</translation>
    </message>
    <message>
        <source>Run fewer instructions: less index arithmetic, wider loads, and no idle lanes.</source>
        <translation>少执行些指令：减少下标运算，使用更宽的读取，不让通道空闲。</translation>
    </message>
    <message>
        <source>Work out indices once, and avoid dividing by a variable.</source>
        <translation>下标只算一次，并避免除以变量。</translation>
    </message>
    <message>
        <source>Only fewer operations, or tensor cores, would help.</source>
        <translation>只有减少运算或使用张量核心才有帮助。</translation>
    </message>
    <message>
        <source>Use float where it is exact enough, and write its constants as 0.5f.</source>
        <translation>精度够用时使用 float，并把常量写成 0.5f 这样的形式。</translation>
    </message>
    <message>
        <source>Use fewer roots, divisions, sines, exponentials and conversions.</source>
        <translation>少用开方、除法、正弦、指数和类型转换。</translation>
    </message>
    <message>
        <source>Only fewer products, or a narrower type, would help.</source>
        <translation>只有减少乘法或使用更窄的类型才有帮助。</translation>
    </message>
    <message>
        <source>Constant memory serves one address at a time, which takes %1.</source>
        <translation>常量内存一次只服务一个地址，这需要 %1。</translation>
    </message>
    <message>
        <source>Let all of a warp&apos;s threads read the same element, or keep the table in shared memory.</source>
        <translation>让线程束的所有线程读取同一个元素，或把表放在共享内存中。</translation>
    </message>
    <message>
        <source>%1 pass between L1 and L2, in whole sectors of 32 bytes.</source>
        <translation>L1 与 L2 之间传输了 %1，以 32 字节的整个扇区为单位。</translation>
    </message>
    <message>
        <source>Let neighbouring threads touch neighbouring elements, and use data again within a block.</source>
        <translation>让相邻线程访问相邻元素，并在线程块内复用数据。</translation>
    </message>
    <message>
        <source>%1 pass between L2 and DRAM.</source>
        <translation>L2 与 DRAM 之间传输了 %1。</translation>
    </message>
    <message>
        <source>DRAM gives 64 bytes at a time, and most of those go unused. Pack the data that is needed.</source>
        <translation>DRAM 每次提供 64 字节，其中大部分没有用到。请把需要的数据紧凑存放。</translation>
    </message>
    <message>
        <source>Only moving fewer bytes would help: a narrower type, or joining this kernel to the next.</source>
        <translation>只有少搬字节才有帮助：使用更窄的类型，或把这个核函数与下一个合并。</translation>
    </message>
    <message>
        <source>A flag or a lock is handed on about %1 times, and each holder waits for the one before.</source>
        <translation>一个标志或锁被依次传递约 %1 次，每个持有者都要等待前一个。</translation>
    </message>
    <message>
        <source>Hand on less often: give each block more work, or combine the blocks&apos; results in a second launch.</source>
        <translation>减少传递次数：让每个线程块多做一些工作，或在第二次启动中合并各线程块的结果。</translation>
    </message>
    <message>
        <source>Launches that a kernel makes are not estimated.</source>
        <translation>不估算核函数自己发起的启动。</translation>
    </message>
    <message>
        <source>One block alone runs for more than %1 instructions.</source>
        <translation>仅一个线程块就要执行超过 %1 条指令。</translation>
    </message>
    <message>
        <source>Much of the kernel&apos;s work is in functions of other files, which are not estimated.</source>
        <translation>核函数的大部分工作在其他文件的函数中，这些不作估算。</translation>
    </message>
    <message>
        <source>Copies between the host and the card go at about %1 GB/s.</source>
        <translation>主机与显卡之间的复制速度约为 %1 GB/s。</translation>
    </message>
    <message>
        <source>Copy less, or overlap the copies with kernels in several streams.</source>
        <translation>少复制一些，或用多个流让复制与核函数重叠。</translation>
    </message>
    <message>
        <source>Copy less, or use pinned memory (cudaMallocHost), which is several times as fast.</source>
        <translation>少复制一些，或使用快好几倍的锁页内存（cudaMallocHost）。</translation>
    </message>
    <message>
        <source>This is no kernel of the program&apos;s, so it is taken to run at the card&apos;s best rate.</source>
        <translation>这不是程序自己的核函数，因此假定它以显卡的最高速率运行。</translation>
    </message>
    <message>
        <source>Only less work would help.</source>
        <translation>只有减少工作量才有帮助。</translation>
    </message>
    <message>
        <source>The launch wrote past the end of %1: at byte %2, where %1 has %3 bytes.</source>
        <translation>这次启动写到了 %1 的末尾之外：写入位置是字节 %2，而 %1 只有 %3 字节。</translation>
    </message>
    <message>
        <source>The launch wrote %2 bytes before the start of %1.</source>
        <translation>这次启动写到了 %1 起点之前 %2 字节处。</translation>
    </message>
    <message>
        <source>Test each index against the size before writing. The simulator names the line and the thread.</source>
        <translation>写入之前，请先判断每个索引是否在范围内。模拟器能指出是哪一行、哪个线程。</translation>
    </message>
    <message>
        <source>The GPU gave %1 a pitch of %2 bytes, where its alignment promised %3.</source>
        <translation>GPU 给 %1 的行跨距（pitch）是 %2 字节，而按其对齐要求应为 %3。</translation>
    </message>
    <message>
        <source>flushing the L2 cache</source>
        <translation>清空 L2 缓存</translation>
    </message>
    <message>
        <source>Use a smaller block or less shared memory.</source>
        <translation>请使用更小的线程块或更少的共享内存。</translation>
    </message>
    <message>
        <source>Only the first %1 of what the kernel printed are kept.</source>
        <translation>核函数打印的内容只保留了前 %1。</translation>
    </message>
    <message>
        <source>The driver refused a tensor map of %1, with sizes %2 and a box of %3 (status %4).</source>
        <translation>驱动程序拒绝了 %1 的张量映射，其尺寸为 %2，box 为 %3（状态 %4）。</translation>
    </message>
    <message>
        <source>This Warpglass was built without %1: it has no %2. Install %1 (%3 on conda-forge) and build again.</source>
        <translation>此 Warpglass 构建时未包含 %1，因此没有 %2。请安装 %1（conda-forge 上的 %3）后重新构建。</translation>
    </message>
    <message>
        <source>%1 could not be loaded (%2). Install it (%3 on conda-forge), or add its folder to LD_LIBRARY_PATH.</source>
        <translation>无法加载 %1（%2）。请安装它（conda-forge 上的 %3），或把它所在的文件夹加入 LD_LIBRARY_PATH。</translation>
    </message>
    <message>
        <source>cuBLAS has no such routine for %1.</source>
        <translation>cuBLAS 的这个例程不支持 %1。</translation>
    </message>
    <message>
        <source>cuDNN&apos;s workspace</source>
        <translation>cuDNN 的工作空间</translation>
    </message>
    <message>
        <source>The GPU refused the launch %1 with %2: %3.</source>
        <translation>GPU 拒绝了启动 %1，返回 %2：%3。</translation>
    </message>
    <message>
        <source>What the kernel prints cannot be captured (%1).</source>
        <translation>无法捕获核函数打印的内容（%1）。</translation>
    </message>
    <message>
        <source>The assertion %1 failed on the GPU, in thread %2 of block %3.</source>
        <translation>断言 %1 在 GPU 上失败，发生在块 %3 的线程 %2。</translation>
    </message>
    <message>
        <source>Find out why the condition is false for this thread.</source>
        <translation>请查明这个线程的条件为什么不成立。</translation>
    </message>
    <message>
        <source>the library&apos;s workspace</source>
        <translation>库的工作空间</translation>
    </message>
    <message>
        <source>The variable %1 has %2 bytes, which cannot hold %3.</source>
        <translation>变量 %1 只有 %2 字节，放不下 %3 字节。</translation>
    </message>
    <message>
        <source>a copy of the data that the launch changes</source>
        <translation>备份这次启动会修改的数据</translation>
    </message>
    <message>
        <source>measuring the roofs</source>
        <translation>测量屋顶</translation>
    </message>
    <message>
        <source>cuBLAS answered %1 while the roofs were measured.</source>
        <translation>测量屋顶时，cuBLAS 返回了 %1。</translation>
    </message>
    <message>
        <source>Run it on the simulator, which names the line and the thread.</source>
        <translation>请在模拟器上运行，它能指出是哪一行、哪个线程。</translation>
    </message>
    <message>
        <source>The GPU stopped the kernel at an address that is not its own (%1).</source>
        <translation>核函数访问了不属于它的地址，被 GPU 终止（%1）。</translation>
    </message>
    <message>
        <source>The GPU stopped the kernel at an address that is no multiple of the access&apos;s size (%1).</source>
        <translation>核函数访问的地址不是访问大小的整数倍，被 GPU 终止（%1）。</translation>
    </message>
    <message>
        <source>An assertion failed on the GPU (%1).</source>
        <translation>GPU 上有断言失败（%1）。</translation>
    </message>
    <message>
        <source>A thread overran its call stack on the GPU (%1).</source>
        <translation>GPU 上有线程的调用栈溢出（%1）。</translation>
    </message>
    <message>
        <source>Recurse less deeply, or use a loop.</source>
        <translation>请减小递归深度，或改用循环。</translation>
    </message>
    <message>
        <source>The display&apos;s watchdog ended the kernel, which ran for too long (%1).</source>
        <translation>核函数运行过久，被显示看门狗终止（%1）。</translation>
    </message>
    <message>
        <source>Use a smaller size, or a GPU that drives no display.</source>
        <translation>请减小尺寸，或使用不连接显示器的 GPU。</translation>
    </message>
    <message>
        <source>The kernel failed on the GPU (%1).</source>
        <translation>核函数在 GPU 上运行失败（%1）。</translation>
    </message>
    <message>
        <source>The GPU ran out of memory in %1. Use smaller sizes, or end other work on it.</source>
        <translation>执行 %1 时 GPU 内存不足。请减小尺寸，或结束 GPU 上的其他任务。</translation>
    </message>
    <message>
        <source>%1 failed with %2: %3.</source>
        <translation>%1 失败，返回 %2：%3。</translation>
    </message>
    <message>
        <source>The GPU has no memory left for %1, which needs %2: %3 of its %4 are free. Use smaller sizes, or end other work on it.</source>
        <translation>GPU 内存不足：需要 %2（用途：%1），而总共 %4 中只有 %3 空闲。请减小尺寸，或结束 GPU 上的其他任务。</translation>
    </message>
    <message>
        <source>The host cannot pin %1 more of its memory. Use smaller sizes, or pageable copies.</source>
        <translation>主机无法再锁定 %1 内存。请减小尺寸，或改用可分页内存复制。</translation>
    </message>
    <message>
        <source>No NVIDIA driver is installed.</source>
        <translation>未安装 NVIDIA 驱动程序。</translation>
    </message>
    <message>
        <source>The NVIDIA driver finds no GPU.</source>
        <translation>NVIDIA 驱动程序未找到 GPU。</translation>
    </message>
    <message>
        <source>There is no GPU. %1</source>
        <translation>没有 GPU。%1</translation>
    </message>
    <message>
        <source>%1 Choose from: %2.</source>
        <translation>%1 可选：%2。</translation>
    </message>
    <message>
        <source>There is no GPU %1. Choose from: %2.</source>
        <translation>没有 GPU %1。可选：%2。</translation>
    </message>
    <message>
        <source>Running on a GPU; the simulator needs none.</source>
        <translation>在 GPU 上运行；模拟器不需要它。</translation>
    </message>
    <message>
        <source>The cublas implementations, on a GPU.</source>
        <translation>在 GPU 上运行各 cublas 实现。</translation>
    </message>
    <message>
        <source>The cudnn implementation, on a GPU.</source>
        <translation>在 GPU 上运行 cudnn 实现。</translation>
    </message>
    <message>
        <source>The kernel was still running on the GPU after %1 s.</source>
        <translation>%1 秒后核函数仍在 GPU 上运行。</translation>
    </message>
    <message>
        <source>Look for a loop that never ends, or allow more time with the timeout.</source>
        <translation>请检查是否有死循环，或调大超时时间。</translation>
    </message>
    <message>
        <source>%1 has the shape %2, but %3 has the shape %4.</source>
        <translation>%1 的形状是 %2，而 %3 的形状是 %4。</translation>
    </message>
    <message>
        <source>%1 has %2 values, and a host program lists up to %3. Choose a smaller file, or none.</source>
        <translation>%1 有 %2 个值，而主机程序最多列出 %3 个。请选择较小的文件，或不用文件。</translation>
    </message>
    <message>
        <source>Cannot tell which format to write %1 in. End its name in .npy or .csv.</source>
        <translation>无法判断 %1 应写成什么格式。请让文件名以 .npy 或 .csv 结尾。</translation>
    </message>
    <message>
        <source>There is no such key. The keys here are %1.</source>
        <translation>没有这个键。这里可用的键有 %1。</translation>
    </message>
    <message>
        <source>It does not give its format as &quot;%1&quot;, with a version.</source>
        <translation>它没有把格式声明为 &quot;%1&quot; 并注明版本。</translation>
    </message>
    <message>
        <source>A newer Warpglass wrote it, in version %1 of the format; this one reads up to version %2.</source>
        <translation>它由更新的 Warpglass 写成，格式版本为 %1；当前程序最高只能读取版本 %2。</translation>
    </message>
    <message>
        <source>Expected one to three numbers, but found %1.</source>
        <translation>应为一到三个数，实际有 %1 个。</translation>
    </message>
    <message>
        <source>Expected %1, but found %2.</source>
        <translation>应为%1，实际却是 %2。</translation>
    </message>
    <message>
        <source>The shape %1 needs %2 bytes, but there are %3.</source>
        <translation>形状 %1 需要 %2 字节，实际有 %3 字节。</translation>
    </message>
    <message>
        <source>It cannot be given together with “%1”.</source>
        <translation>它不能与“%1”同时给出。</translation>
    </message>
    <message>
        <source>The packed numbers are cut short.</source>
        <translation>打包的数值数据不完整。</translation>
    </message>
    <message>
        <source>Expected a number, or text in quotes.</source>
        <translation>应为数值或带引号的文本。</translation>
    </message>
    <message>
        <source>This command opens a quote and never closes it: %1</source>
        <translation>这条命令中的引号没有闭合：%1</translation>
    </message>
    <message>
        <source>%1 takes one to three whole numbers, such as 16,16, not “%2”.</source>
        <translation>%1 需要一到三个整数，例如 16,16，不能是“%2”。</translation>
    </message>
    <message>
        <source>%1, line %2: this row has %3 values, but line %4 has %5. Give every row as many.</source>
        <translation>%1，第 %2 行：这一行有 %3 个值，而第 %4 行有 %5 个。每行的值必须一样多。</translation>
    </message>
    <message>
        <source>%1 has no row of numbers.</source>
        <translation>%1 中没有任何一行数值。</translation>
    </message>
    <message>
        <source>%1, line %2 counts from 0 above decimals, so it could be the header that pandas writes, or values. If it is a header, begin the line with #. If it is values, write the first as 0.0.</source>
        <translation>%1 的第 %2 行从 0 开始计数，下面却是小数，因此它可能是 pandas 写出的表头，也可能是数值。如果是表头，请在行首加 #；如果是数值，请把第一个写成 0.0。</translation>
    </message>
    <message>
        <source>%1 could be %2 × 2 whole numbers, or one column with a decimal comma in each line. For two columns, add a header such as a,b. For one, write decimal points.</source>
        <translation>%1 可能是 %2 × 2 个整数，也可能是每行以逗号作小数点的一列数。如果是两列，请加上 a,b 这样的表头；如果是一列，请改用小数点。</translation>
    </message>
    <message>
        <source>%1, line %2: &quot;%3&quot; could be %4 or %5. Save the file without thousands separators, or with another number of decimals than three.</source>
        <translation>%1，第 %2 行：“%3”既可能是 %4，也可能是 %5。保存文件时请不要使用千位分隔符，或不要恰好保留三位小数。</translation>
    </message>
    <message>
        <source>%1, line %2, column %3: &quot;%4&quot; has another decimal mark than the numbers before it. Use a point throughout, or a comma.</source>
        <translation>%1，第 %2 行第 %3 列：“%4”的小数点符号与前面的数不同。请统一使用点号或逗号。</translation>
    </message>
    <message>
        <source>%1, line %2, column %3 is empty. Give it a value.</source>
        <translation>%1，第 %2 行第 %3 列为空。请填入一个值。</translation>
    </message>
    <message>
        <source>%1, line %2, column %3: &quot;%4&quot; is not a number. Correct it, or begin the line with # to have it skipped.</source>
        <translation>%1，第 %2 行第 %3 列：“%4”不是数。请改正，或在行首加 # 跳过这一行。</translation>
    </message>
    <message>
        <source>%1 is not UTF-8 text; it may be UTF-16 or a workbook. Save it as CSV UTF-8, or as a file whose name ends in .npy.</source>
        <translation>%1 不是 UTF-8 文本，可能是 UTF-16 文本或工作簿。请保存为 CSV UTF-8，或保存为 .npy 文件。</translation>
    </message>
    <message>
        <source>The syntax is broken (%1).</source>
        <translation>语法有误（%1）。</translation>
    </message>
    <message>
        <source>Values are nested more than %1 deep.</source>
        <translation>值的嵌套超过了 %1 层。</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>布尔值 true 或 false</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a whole number from %1 to %2</source>
        <translation>介于 %1 和 %2 之间的整数</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>text in quotes</source>
        <translation>带引号的文本</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>以下之一：%1</translation>
    </message>
    <message>
        <source>a list, or bytes in base64</source>
        <translation>列表或 base64 编码的字节</translation>
    </message>
    <message>
        <source>The list needs at least %1 values.</source>
        <translation>列表至少需要 %1 个值。</translation>
    </message>
    <message>
        <source>At %1: %2</source>
        <translation>在 %1 处：%2</translation>
    </message>
    <message>
        <source>Cannot open the experiment %1. %2</source>
        <translation>无法打开实验 %1。%2</translation>
    </message>
    <message>
        <source>The experiment %1 would be larger than %2, the most that Warpglass opens.</source>
        <translation>实验 %1 将超过 %2，这是 Warpglass 能打开的上限。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>The program has %1 files of %2 in all, but the most is %3 files of %4. Build a larger one with warpglass-cli build.</source>
        <translation>该程序有 %1 个文件，共 %2，但最多只能有 %3 个文件、%4。更大的程序请用 warpglass-cli build 构建。</translation>
    </message>
    <message>
        <source>%1 is built already, so it goes with no other file. Put a program&apos;s own arguments after --.</source>
        <translation>%1 已经构建好，不能再带其他文件。程序自己的参数请放在 -- 之后。</translation>
    </message>
    <message>
        <source>There is no file “%1”. Put a program&apos;s own arguments after --.</source>
        <translation>没有文件“%1”。程序自己的参数请放在 -- 之后。</translation>
    </message>
    <message>
        <source>%1 lies outside the folder of the file that names it, so a program cannot be given it.</source>
        <translation>%1 不在引用它的文件所在的文件夹内，因此不能交给程序。</translation>
    </message>
    <message>
        <source>%1 ends before the line with its sizes.</source>
        <translation>%1 在给出尺寸的那一行之前就结束了。</translation>
    </message>
    <message>
        <source>a symmetric matrix must be square.</source>
        <translation>对称矩阵必须是方阵。</translation>
    </message>
    <message>
        <source>there are more entries than the line with the sizes announces.</source>
        <translation>非零元比尺寸行所声明的多。</translation>
    </message>
    <message>
        <source>%1 is no Matrix Market file, which begins with a line such as “%2”.</source>
        <translation>%1 不是 Matrix Market 文件，这种文件的首行形如“%2”。</translation>
    </message>
    <message>
        <source>“%1” cannot be read. These can: %2.</source>
        <translation>无法读取“%1”。可以读取的有：%2。</translation>
    </message>
    <message>
        <source>it should have %1 numbers, and has %2.</source>
        <translation>应有 %1 个数，实际有 %2 个。</translation>
    </message>
    <message>
        <source>“%1” is not a number.</source>
        <translation>“%1”不是数。</translation>
    </message>
    <message>
        <source>%1 should be a whole number from %2 to %3.</source>
        <translation>%1 应为 %2 到 %3 之间的整数。</translation>
    </message>
    <message>
        <source>%1 ends after %2 of its %3 entries.</source>
        <translation>%1 共应有 %3 个非零元，却在 %2 个之后结束。</translation>
    </message>
    <message>
        <source>%1 ends before row %2 of column %3.</source>
        <translation>%1 在第 %3 列第 %2 行之前就结束了。</translation>
    </message>
    <message>
        <source>The copy of %1 in this experiment is damaged.</source>
        <translation>此实验中 %1 的副本已损坏。</translation>
    </message>
    <message>
        <source>The notebook %1 would be larger than %2, the most that Warpglass opens. Start another.</source>
        <translation>笔记本 %1 将超过 %2，这是 Warpglass 能打开的上限。请新建一个笔记本。</translation>
    </message>
    <message>
        <source>The sizes in run %1 do not agree.</source>
        <translation>运行 %1 中的尺寸不一致。</translation>
    </message>
    <message>
        <source>The sizes in sweep %1 do not agree.</source>
        <translation>遍历 %1 中的尺寸不一致。</translation>
    </message>
    <message>
        <source>Cannot open the notebook %1, which is left as it is. %2</source>
        <translation>无法打开笔记本 %1，文件未作改动。%2</translation>
    </message>
    <message>
        <source>This was edited in another window, and has not been run.</source>
        <translation>这是在另一个窗口中编辑的，尚未运行。</translation>
    </message>
    <message>
        <source>%1 holds elements of NumPy&apos;s type %2, which are not real numbers. Convert the array with astype(&apos;float32&apos;) before saving it.</source>
        <translation>%1 的元素是 NumPy 的 %2 类型，不是实数。请先用 astype(&apos;float32&apos;) 转换数组再保存。</translation>
    </message>
    <message>
        <source>The header of %1 is damaged: its &apos;%2&apos; cannot be read.</source>
        <translation>%1 的文件头已损坏：无法读取其中的 &apos;%2&apos;。</translation>
    </message>
    <message>
        <source>%1 holds records with named fields. Save one field as a plain array.</source>
        <translation>%1 中存放的是带命名字段的记录。请把其中一个字段保存为普通数组。</translation>
    </message>
    <message>
        <source>%1 is not a .npy file: it does not begin as the files of numpy.save do.</source>
        <translation>%1 不是 .npy 文件：它的开头与 numpy.save 生成的文件不同。</translation>
    </message>
    <message>
        <source>%1 is truncated: its header needs %2 bytes, and the file has %3.</source>
        <translation>%1 不完整：文件头需要 %2 字节，而文件只有 %3 字节。</translation>
    </message>
    <message>
        <source>%1 is in version %2 of the .npy format; Warpglass reads versions 1 to 3.</source>
        <translation>%1 的 .npy 格式版本为 %2；Warpglass 只能读取版本 1 至 3。</translation>
    </message>
    <message>
        <source>%1 has the shape %2. A tensor has from 1 to %3 elements.</source>
        <translation>%1 的形状是 %2。张量的元素数必须在 1 到 %3 之间。</translation>
    </message>
    <message>
        <source>%1 is truncated: its shape, %2, needs %3 bytes of data, and the file has %4.</source>
        <translation>%1 不完整：形状 %2 需要 %3 字节的数据，而文件只有 %4 字节。</translation>
    </message>
    <message>
        <source>a PNG picture</source>
        <translation>PNG 图片</translation>
    </message>
    <message>
        <source>an SVG picture</source>
        <translation>SVG 图片</translation>
    </message>
    <message>
        <source>a PDF document</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>a CSV table</source>
        <translation>CSV 表格</translation>
    </message>
    <message>
        <source>a NumPy array</source>
        <translation>NumPy 数组</translation>
    </message>
    <message>
        <source>an experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>a notebook</source>
        <translation>笔记本</translation>
    </message>
    <message>
        <source>a lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>source code</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>an exercise</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>a page of feedback or a handout</source>
        <translation>反馈页面或讲义</translation>
    </message>
    <message>
        <source>a submission&apos;s marks</source>
        <translation>一份作业的成绩</translation>
    </message>
    <message>
        <source>Cannot write %1: it is a folder.</source>
        <translation>无法写入 %1：它是文件夹。</translation>
    </message>
    <message>
        <source>Cannot write %1: there is no folder %2.</source>
        <translation>无法写入 %1：文件夹 %2 不存在。</translation>
    </message>
    <message>
        <source>%1 holds %2, and would be overwritten with %3, so it is left as it is. Choose another name.</source>
        <translation>%1 的内容是%2，会被%3覆盖，因此未作改动。请另取文件名。</translation>
    </message>
    <message>
        <source>something else</source>
        <translation>其他内容</translation>
    </message>
    <message>
        <source>Writing %1 would overwrite the input %2. Choose another name.</source>
        <translation>写入 %1 会覆盖输入文件 %2。请另取文件名。</translation>
    </message>
    <message>
        <source>Writing %1 would overwrite the other output, %2. Give each a file of its own.</source>
        <translation>写入 %1 会覆盖另一个输出文件 %2。请为每个输出指定各自的文件。</translation>
    </message>
    <message>
        <source>op(%1) is %1 as it is stored</source>
        <translation>op(%1) 就是按原样存储的 %1</translation>
    </message>
    <message>
        <source>op(%1) is the transpose of %1</source>
        <translation>op(%1) 是 %1 的转置</translation>
    </message>
    <message>
        <source>read as %1 × %2, column by column</source>
        <translation>视为 %1 × %2，按列读取</translation>
    </message>
    <message>
        <source>the result: %1 × %2, column by column</source>
        <translation>结果：%1 × %2，按列存储</translation>
    </message>
    <message>
        <source>elements from one column of %1 to the next</source>
        <translation>%1 的相邻两列相距的元素数</translation>
    </message>
    <message>
        <source>0, so the old %1 is not read</source>
        <translation>为 0，因此不读取原有的 %1</translation>
    </message>
    <message>
        <source>scales the old %1</source>
        <translation>原有 %1 的系数</translation>
    </message>
    <message>
        <source>the elements of %1 are %2</source>
        <translation>%1 的元素类型是 %2</translation>
    </message>
    <message>
        <source>products are added up in f32</source>
        <translation>乘积以 f32 累加</translation>
    </message>
    <message>
        <source>cuBLAS chooses the kernel</source>
        <translation>由 cuBLAS 选择核函数</translation>
    </message>
    <message>
        <source>channels are neighbours in memory</source>
        <translation>各通道在内存中相邻</translation>
    </message>
    <message>
        <source>the pixels of a row are neighbours in memory</source>
        <translation>同一行的像素在内存中相邻</translation>
    </message>
    <message>
        <source>no tensor cores</source>
        <translation>不用张量核心</translation>
    </message>
    <message>
        <source>tensor cores may round the factors to TF32</source>
        <translation>张量核心可能把乘数舍入为 TF32</translation>
    </message>
    <message>
        <source>tensor cores may be used</source>
        <translation>允许使用张量核心</translation>
    </message>
    <message>
        <source>tensor cores are not asked for</source>
        <translation>未要求使用张量核心</translation>
    </message>
    <message>
        <source>zeros around the image</source>
        <translation>图像四周补的零</translation>
    </message>
    <message>
        <source>the filter&apos;s step, down and across</source>
        <translation>卷积核的纵向和横向步长</translation>
    </message>
    <message>
        <source>the distance between its taps</source>
        <translation>卷积核各采样点的间距</translation>
    </message>
    <message>
        <source>the filter is flipped</source>
        <translation>翻转卷积核</translation>
    </message>
    <message>
        <source>the filter is not flipped</source>
        <translation>不翻转卷积核</translation>
    </message>
    <message>
        <source>products are added up in %1</source>
        <translation>乘积以 %1 累加</translation>
    </message>
    <message>
        <source>independent groups of channels</source>
        <translation>相互独立的通道分组</translation>
    </message>
    <message>
        <source>images, channels, height, width</source>
        <translation>图像数、通道数、高、宽</translation>
    </message>
    <message>
        <source>wrong on purpose: C is given before K</source>
        <translation>故意写错：C 写在了 K 前面</translation>
    </message>
    <message>
        <source>filters, channels of a group, height, width</source>
        <translation>卷积核数、每组通道数、高、宽</translation>
    </message>
    <message>
        <source>wrong on purpose: C channels, not K</source>
        <translation>故意写错：通道数写成 C 而非 K</translation>
    </message>
    <message>
        <source>images, filters, height, width</source>
        <translation>图像数、卷积核数、高、宽</translation>
    </message>
    <message>
        <source>one value a filter</source>
        <translation>每个卷积核一个值</translation>
    </message>
    <message>
        <source>the first that works in the heuristic&apos;s ranking</source>
        <translation>启发式排序中第一个可用的</translation>
    </message>
    <message>
        <source>the fastest, as measured</source>
        <translation>实测最快的</translation>
    </message>
    <message>
        <source>as you chose</source>
        <translation>按你的选择</translation>
    </message>
    <message>
        <source>cuDNN has no %1 for %2, added up in %3, with these parameters.</source>
        <translation>在这些参数下，cuDNN 没有适用于 %2、以 %3 累加的 %1。</translation>
    </message>
    <message>
        <source>%1 needs a 3 × 3 filter, not %2 × %3.</source>
        <translation>%1 需要 3 × 3 的卷积核，不能是 %2 × %3。</translation>
    </message>
    <message>
        <source>%1 needs a 3 × 3 or 5 × 5 filter, not %2 × %3.</source>
        <translation>%1 需要 3 × 3 或 5 × 5 的卷积核，不能是 %2 × %3。</translation>
    </message>
    <message>
        <source>%1 needs dilations of 1.</source>
        <translation>%1 要求膨胀率为 1。</translation>
    </message>
    <message>
        <source>%1 needs strides of 1.</source>
        <translation>%1 要求步长为 1。</translation>
    </message>
    <message>
        <source>%1 needs strides of 1 or 2.</source>
        <translation>%1 要求步长为 1 或 2。</translation>
    </message>
    <message>
        <source>%1 needs padding that is smaller than the filter.</source>
        <translation>%1 要求填充小于卷积核。</translation>
    </message>
    <message>
        <source>%1 takes padded images of up to 256 × 256, not %2 × %3.</source>
        <translation>%1 要求填充后的图像不超过 256 × 256，不能是 %2 × %3。</translation>
    </message>
    <message>
        <source>its math mode is %1</source>
        <translation>其数学模式为 %1</translation>
    </message>
    <message>
        <source>rows of op(A) and of C</source>
        <translation>op(A) 和 C 的行数</translation>
    </message>
    <message>
        <source>columns of op(B) and of C</source>
        <translation>op(B) 和 C 的列数</translation>
    </message>
    <message>
        <source>columns of op(A), and rows of op(B)</source>
        <translation>op(A) 的列数，也是 op(B) 的行数</translation>
    </message>
    <message>
        <source>scales op(A) · op(B)</source>
        <translation>op(A) · op(B) 的系数</translation>
    </message>
    <message>
        <source>from cublasCreate</source>
        <translation>来自 cublasCreate</translation>
    </message>
    <message>
        <source>rows of op(A), op(B) and C</source>
        <translation>op(A)、op(B) 和 C 的行数</translation>
    </message>
    <message>
        <source>columns of op(A), op(B) and C</source>
        <translation>op(A)、op(B) 和 C 的列数</translation>
    </message>
    <message>
        <source>scales op(A)</source>
        <translation>op(A) 的系数</translation>
    </message>
    <message>
        <source>scales op(B)</source>
        <translation>op(B) 的系数</translation>
    </message>
    <message>
        <source>rows of A as it is stored</source>
        <translation>A 存储时的行数</translation>
    </message>
    <message>
        <source>columns of A as it is stored</source>
        <translation>A 存储时的列数</translation>
    </message>
    <message>
        <source>scales op(A) · x</source>
        <translation>op(A) · x 的系数</translation>
    </message>
    <message>
        <source>%1 values</source>
        <translation>%1 个值</translation>
    </message>
    <message>
        <source>elements from one value of %1 to the next</source>
        <translation>%1 的相邻两个值相距的元素数</translation>
    </message>
    <message>
        <source>the result: %1 values</source>
        <translation>结果：%1 个值</translation>
    </message>
    <message>
        <source>from cudnnCreate</source>
        <translation>来自 cudnnCreate</translation>
    </message>
    <message>
        <source>scales the convolution</source>
        <translation>卷积的系数</translation>
    </message>
    <message>
        <source>the images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>the filters</source>
        <translation>卷积核</translation>
    </message>
    <message>
        <source>how the filters move over the images</source>
        <translation>卷积核如何在图像上移动</translation>
    </message>
    <message>
        <source>none was chosen</source>
        <translation>未选择</translation>
    </message>
    <message>
        <source>scratch memory that the algorithm asks for</source>
        <translation>算法所需的临时内存</translation>
    </message>
    <message>
        <source>what alpha2 scales</source>
        <translation>与 alpha2 相乘的张量</translation>
    </message>
    <message>
        <source>added to each filter&apos;s outputs</source>
        <translation>加到每个卷积核的输出上</translation>
    </message>
    <message>
        <source>negative sums become 0</source>
        <translation>和为负时取 0</translation>
    </message>
    <message>
        <source>the result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>cuDNN names direct but does not implement it.</source>
        <translation>cuDNN 列出了 direct，但并未实现它。</translation>
    </message>
    <message>
        <source>cuDNN has no %1 for %2 in NHWC at these sizes; try NCHW.</source>
        <translation>在这些尺寸下，cuDNN 没有适用于 NHWC 布局 %2 的 %1；请试试 NCHW。</translation>
    </message>
    <message>
        <source>The output has a channel for each filter, K = %1, but its descriptor says C = %2.</source>
        <translation>每个卷积核对应一个输出通道，即 K = %1，但输出的描述符写的是 C = %2。</translation>
    </message>
    <message>
        <source>A filter&apos;s descriptor takes K = %1 first and then C = %2, but was given them the other way round.</source>
        <translation>卷积核的描述符应先给 K = %1，再给 C = %2，而这里顺序反了。</translation>
    </message>
    <message>
        <source>Only f16 tensors can be added up in f16, and these are %1.</source>
        <translation>只有 f16 张量才能以 f16 累加，而这些张量是 %1。</translation>
    </message>
    <message>
        <source>cuDNN has no fused bias and ReLU for %1 in %2 with these parameters.</source>
        <translation>在这些参数下，cuDNN 没有适用于 %2 布局 %1 的偏置与 ReLU 融合运算。</translation>
    </message>
    <message>
        <source>None of cuDNN&apos;s algorithms takes %1, added up in %2, with these parameters.</source>
        <translation>在这些参数下，cuDNN 没有任何算法支持以 %2 累加的 %1。</translation>
    </message>
    <message>
        <source>%1 answered %2 because of the setting “%3”. %4</source>
        <translation>%1 返回了 %2，原因在于设置“%3”。%4</translation>
    </message>
    <message>
        <source>%1 answered %2.</source>
        <translation>%1 返回了 %2。</translation>
    </message>
    <message>
        <source>%1 answered %2: %3</source>
        <translation>%1 返回了 %2：%3</translation>
    </message>
    <message>
        <source>one value</source>
        <translation>一个值</translation>
    </message>
    <message>
        <source>Its cudaDataType %1 is none of f16, bf16, f32, f64, i8 and i32.</source>
        <translation>它的 cudaDataType %1 不是 f16、bf16、f32、f64、i8、i32 中的任何一种。</translation>
    </message>
    <message>
        <source>%1 values of %2 with %3 = %4</source>
        <translation>%1 个 %2 值，%3 = %4</translation>
    </message>
    <message>
        <source>%1 × %2 values of %3 with %4 = %5</source>
        <translation>%1 × %2 个 %3 值，%4 = %5</translation>
    </message>
    <message>
        <source>%1 is %2, which is no %3.</source>
        <translation>%1 是 %2，这不是有效的 %3。</translation>
    </message>
    <message>
        <source>%1 is %2, and cannot be negative.</source>
        <translation>%1 是 %2，但不能为负。</translation>
    </message>
    <message>
        <source>%1 = %2 is too small: %3 is stored column by column as %4 × %5, so %1 must be at least %4.</source>
        <translation>%1 = %2 太小：%3 以 %4 × %5 的形状按列存储，因此 %1 至少应为 %4。</translation>
    </message>
    <message>
        <source>%1 cannot be 0: every element of %2 would lie in one place.</source>
        <translation>%1 不能为 0：否则 %2 的所有元素都会位于同一处。</translation>
    </message>
    <message>
        <source>%1 is null.</source>
        <translation>%1 是空指针。</translation>
    </message>
    <message>
        <source>cuBLAS cannot multiply %1 by %2 into %3, computing in %4.</source>
        <translation>cuBLAS 不能用 %4 计算 %1 乘 %2 并存为 %3。</translation>
    </message>
    <message>
        <source>For i8, lda and ldb must be multiples of 4, not %1 and %2.</source>
        <translation>对于 i8，lda 和 ldb 必须是 4 的倍数，而不是 %1 和 %2。</translation>
    </message>
    <message>
        <source>C can be %1 itself only if that is not transposed and %2 equals ldc.</source>
        <translation>只有 %1 不转置且 %2 等于 ldc 时，C 才能就是它本身。</translation>
    </message>
    <message>
        <source>The workspace must begin at a multiple of 256 bytes.</source>
        <translation>工作区的起始地址必须是 256 字节的倍数。</translation>
    </message>
    <message>
        <source>%1 is none of its modes.</source>
        <translation>%1 不是它的任何一种模式。</translation>
    </message>
    <message>
        <source>The sizes cannot be negative, and the element&apos;s size and both steps must be above 0.</source>
        <translation>尺寸不能为负，元素大小和两个步长都必须大于 0。</translation>
    </message>
    <message>
        <source>The copy of %1 × %2 values of %3 bytes does not fit the memory that it was given.</source>
        <translation>要复制的 %1 × %2 个值（每个 %3 字节）与给定的内存不符。</translation>
    </message>
    <message>
        <source>A pointer for its answer is null.</source>
        <translation>用来接收结果的指针是空指针。</translation>
    </message>
    <message>
        <source>Its cudnnDataType_t %1 is none of f16, bf16, f32 and f64.</source>
        <translation>它的 cudnnDataType_t %1 不是 f16、bf16、f32、f64 中的任何一种。</translation>
    </message>
    <message>
        <source>Its channels are packed into vectors.</source>
        <translation>它的通道被打包成了向量。</translation>
    </message>
    <message>
        <source>The sizes %1 and their strides must all be at least 1.</source>
        <translation>尺寸 %1 及其步长都必须至少为 1。</translation>
    </message>
    <message>
        <source>%1 is more than the %2 elements that a tensor can have.</source>
        <translation>%1 超过了一个张量最多可有的 %2 个元素。</translation>
    </message>
    <message>
        <source>It has %1 dimensions, and only those of a 2-D convolution are computed: %2.</source>
        <translation>它有 %1 个维度，而这里只计算二维卷积的维度数：%2。</translation>
    </message>
    <message>
        <source>One of its arrays is null.</source>
        <translation>它的某个数组是空指针。</translation>
    </message>
    <message>
        <source>The padding cannot be negative, and strides and dilations must be at least 1.</source>
        <translation>填充不能为负，步长和膨胀必须至少为 1。</translation>
    </message>
    <message>
        <source>%1 is %2, but it must be from %3 to %4.</source>
        <translation>%1 为 %2，但它必须在 %3 到 %4 之间。</translation>
    </message>
    <message>
        <source>Its activation is number %1.</source>
        <translation>它的激活函数是第 %1 号。</translation>
    </message>
    <message>
        <source>%1 was created, but never set.</source>
        <translation>%1 已创建，但从未设置。</translation>
    </message>
    <message>
        <source>x is %1 and the filter is %2, but the filter&apos;s second size times the %3 groups must be x&apos;s channels.</source>
        <translation>x 是 %1，卷积核是 %2，但卷积核的第二个尺寸乘以 %3 组必须等于 x 的通道数。</translation>
    </message>
    <message>
        <source>The filter spans %1 with its dilation, which does not suit an image of %2 with its padding.</source>
        <translation>卷积核连同膨胀跨越 %1，与连同填充为 %2 的图像不符。</translation>
    </message>
    <message>
        <source>%1 values of %2</source>
        <translation>%1 个 %2 值</translation>
    </message>
    <message>
        <source>The descriptor of %1 says %2, but it must be %3.</source>
        <translation>%1 的描述符写的是 %2，但必须是 %3。</translation>
    </message>
    <message>
        <source>groups = %1 must divide %2 = %3.</source>
        <translation>groups = %1 必须能整除 %2 = %3。</translation>
    </message>
    <message>
        <source>x, w and y hold %1, %2 and %3, but must be of one type.</source>
        <translation>x、w、y 的类型是 %1、%2、%3，但必须是同一种类型。</translation>
    </message>
    <message>
        <source>A filter in NHWC needs its images in NHWC too.</source>
        <translation>NHWC 的卷积核要求图像也是 NHWC。</translation>
    </message>
    <message>
        <source>Tensors of %1 cannot be added up in %2.</source>
        <translation>%1 张量不能用 %2 累加。</translation>
    </message>
    <message>
        <source>Only ReLU and the identity can be fused.</source>
        <translation>只有 ReLU 和恒等函数可以融合。</translation>
    </message>
    <message>
        <source>%1 cannot be added to %2: each size must be the same, or 1.</source>
        <translation>%1 不能加到 %2 上：每个尺寸必须相同，或者为 1。</translation>
    </message>
    <message>
        <source>cuRAND does not take these arguments for this generator.</source>
        <translation>对于这个生成器，cuRAND 不接受这些参数。</translation>
    </message>
    <message>
        <source>It needs cuRAND&apos;s own library (libcurand on conda-forge), which was not found.</source>
        <translation>它需要 cuRAND 自己的库（conda-forge 上的 libcurand），但没有找到。</translation>
    </message>
    <message>
        <source>Normal numbers come in pairs, and %1 is odd.</source>
        <translation>正态随机数成对生成，而 %1 是奇数。</translation>
    </message>
    <message>
        <source>It asks for more than %1 at once.</source>
        <translation>它一次请求的量超过了 %1。</translation>
    </message>
    <message>
        <source>%1 is no set of direction vectors of %2 bits.</source>
        <translation>%1 不是 %2 位方向向量的集合。</translation>
    </message>
    <message>
        <source>%1 is no property of a library.</source>
        <translation>%1 不是库的属性。</translation>
    </message>
    <message>
        <source>A program can have %1 of these at a time.</source>
        <translation>一个程序同时最多可有 %1 个这样的对象。</translation>
    </message>
    <message>
        <source>%1 was never created, or has been destroyed.</source>
        <translation>%1 从未创建，或者已被销毁。</translation>
    </message>
    <message>
        <source>Its stream is not valid or is being captured, or the device has faulted.</source>
        <translation>它的流无效或正在被捕获，或者设备已出错。</translation>
    </message>
    <message>
        <source>as large as the library asked for beforehand</source>
        <translation>大小为库事先要求的值</translation>
    </message>
    <message>
        <source>elements of %1</source>
        <translation>%1 的元素个数</translation>
    </message>
    <message>
        <source>the bins&apos; edges, one more than the bins</source>
        <translation>区间的边界数，比区间数多一</translation>
    </message>
    <message>
        <source>the least value that is counted</source>
        <translation>计入的最小值</translation>
    </message>
    <message>
        <source>the least value beyond the bins</source>
        <translation>超出各区间的最小值</translation>
    </message>
    <message>
        <source>each row&apos;s largest value is subtracted first</source>
        <translation>先减去每行的最大值</translation>
    </message>
    <message>
        <source>one sum for each n</source>
        <translation>每个 n 求一个和</translation>
    </message>
    <message>
        <source>scales the result</source>
        <translation>结果的缩放系数</translation>
    </message>
    <message>
        <source>the input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>each row is an image of one pixel</source>
        <translation>每一行是一幅只有一个像素的图像</translation>
    </message>
    <message>
        <source>cuSPARSE chooses the kernel</source>
        <translation>由 cuSPARSE 选择内核</translation>
    </message>
    <message>
        <source>the entries that are stored</source>
        <translation>存储的非零元个数</translation>
    </message>
    <message>
        <source>each row&apos;s first entry</source>
        <translation>每行的第一个非零元</translation>
    </message>
    <message>
        <source>each entry&apos;s column</source>
        <translation>每个非零元所在的列</translation>
    </message>
    <message>
        <source>each entry&apos;s value</source>
        <translation>每个非零元的值</translation>
    </message>
    <message>
        <source>Variables were followed through the thread&apos;s first %1 lines only.</source>
        <translation>只跟踪了该线程执行的前 %1 行中的变量。</translation>
    </message>
    <message>
        <source>Not all of the launches that the kernel makes were searched.</source>
        <translation>核函数发起的启动并未全部检查。</translation>
    </message>
    <message>
        <source>For lack of memory, races were not looked for in %1 of the %2 that the kernel touched.</source>
        <translation>由于内存不足，核函数访问的 %2 中有 %1 未检查竞争。</translation>
    </message>
    <message>
        <source>Registers are the limit: use fewer in each thread, or smaller blocks.</source>
        <translation>瓶颈是寄存器：请让每个线程少用一些，或使用更小的线程块。</translation>
    </message>
    <message>
        <source>Shared memory is the limit: use less of it in each block.</source>
        <translation>瓶颈是共享内存：请让每个线程块少用一些。</translation>
    </message>
    <message>
        <source>Use larger blocks, of 128 to 256 threads.</source>
        <translation>请使用更大的线程块，以 128 到 256 个线程为宜。</translation>
    </message>
    <message>
        <source>The block&apos;s size, %1, leaves %2 of its last warp&apos;s 32 lanes empty.</source>
        <translation>线程块大小为 %1，最后一个线程束的 32 个通道中有 %2 个空着。</translation>
    </message>
    <message>
        <source>Make the block a multiple of 32 threads.</source>
        <translation>请把线程块的线程数设为 32 的倍数。</translation>
    </message>
    <message>
        <source>A multiprocessor holds only %1 of its %2 warps, so there is little to hide waiting behind.</source>
        <translation>一个 SM 本可容纳 %2 个线程束，现在只有 %1 个，因此难以隐藏等待的延迟。</translation>
    </message>
    <message>
        <source>This launch has %1 warps, and the picture holds at most %2.</source>
        <translation>这次启动有 %1 个线程束，而图中最多容纳 %2 个。</translation>
    </message>
    <message>
        <source>%1 has %2 elements, of which %3 from index %4 cannot be listed.</source>
        <translation>%1 有 %2 个元素，无法列出从索引 %4 开始的 %3 个。</translation>
    </message>
    <message>
        <source>The trace stops after %1 steps; the block goes on.</source>
        <translation>跟踪在 %1 步后停止；线程块仍会继续执行。</translation>
    </message>
    <message>
        <source>The launch %1 has no thread %2 in block %3.</source>
        <translation>启动 %1 的块 %3 中没有线程 %2。</translation>
    </message>
    <message>
        <source>A block was given up after %1 instructions, on line %2. It may never end.</source>
        <translation>一个线程块执行 %1 条指令后，在第 %2 行被中止。它可能永远不会结束。</translation>
    </message>
    <message>
        <source>The simulator stopped early. %1</source>
        <translation>模拟器提前停止。%1</translation>
    </message>
    <message>
        <source>The simulator stopped early, at a fault.</source>
        <translation>模拟器遇到故障，提前停止。</translation>
    </message>
    <message>
        <source>Blocks communicate through global memory, so they may behave differently in another order.</source>
        <translation>线程块之间通过全局内存通信，因此执行顺序不同时，行为可能不同。</translation>
    </message>
    <message>
        <source>The number of rows in the result.</source>
        <translation>结果的行数。</translation>
    </message>
    <message>
        <source>The number of columns in the result.</source>
        <translation>结果的列数。</translation>
    </message>
    <message>
        <source>The number of terms in each sum.</source>
        <translation>每次求和的项数。</translation>
    </message>
    <message>
        <source>Transpose</source>
        <translation>转置</translation>
    </message>
    <message>
        <source>Whether %1 is used as stored (n) or transposed (t). For real numbers c means t.</source>
        <translation>%1 按原样使用（n）还是转置后使用（t）。对实数而言，c 与 t 相同。</translation>
    </message>
    <message>
        <source>The number of elements from one column of %1 to the next: its stored rows, unless you add padding.</source>
        <translation>%1 的相邻两列相距的元素数：不加填充时，就是它存储时的行数。</translation>
    </message>
    <message>
        <source>There is no operation “%1”. Choose from: %2.</source>
        <translation>没有名为“%1”的运算。可选：%2。</translation>
    </message>
    <message>
        <source>%1 has no implementation “%2”. Choose from: %3.</source>
        <translation>%1 没有名为“%2”的实现。可选：%3。</translation>
    </message>
    <message>
        <source>%1 needs a Hopper GPU (compute capability 9.0), such as an H100.</source>
        <translation>%1 需要 Hopper GPU（计算能力 9.0），例如 H100。</translation>
    </message>
    <message>
        <source>%1 needs a GPU of compute capability %2 or more, and %3 has %4.</source>
        <translation>%1 需要计算能力不低于 %2 的 GPU，而 %3 为 %4。</translation>
    </message>
    <message>
        <source>%1 has no version for %2. Its types are: %3.</source>
        <translation>%1 没有 %2 的版本。它支持的类型有：%3。</translation>
    </message>
    <message>
        <source>The filter does not fit: %1 = %2 with its dilation spans %3, but %4 = %5 with its padding is only %6. Use a smaller filter or more padding.</source>
        <translation>卷积核放不下：%1 = %2 经膨胀后跨度为 %3，而 %4 = %5 加上填充也只有 %6。请缩小卷积核或增加填充。</translation>
    </message>
    <message>
        <source>accumulate = f16 is for the type f16, and the type is %1.</source>
        <translation>accumulate = f16 只适用于 f16 类型，而当前类型是 %1。</translation>
    </message>
    <message>
        <source>NHWC: the channels of one position lie together.</source>
        <translation>NHWC：同一位置的各通道存放在一起。</translation>
    </message>
    <message>
        <source>NCHW: each channel is a whole row-major plane.</source>
        <translation>NCHW：每个通道是一个完整的行主序平面。</translation>
    </message>
    <message>
        <source>One value for each output channel, read only by the epilogue bias-relu.</source>
        <translation>每个输出通道一个值，仅在后处理为 bias-relu 时读取。</translation>
    </message>
    <message>
        <source>Padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>Stride</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>Dilation</source>
        <translation>膨胀率</translation>
    </message>
    <message>
        <source>Math</source>
        <translation>数学模式</translation>
    </message>
    <message>
        <source>Whether cuDNN may use tensor cores. Unless you set it, it is fma for f32, which the others round to TF32.</source>
        <translation>是否允许 cuDNN 使用张量核心。未设置时，f32 采用 fma，因为其他模式会把它舍入为 TF32。</translation>
    </message>
    <message>
        <source>The number of images.</source>
        <translation>图像数。</translation>
    </message>
    <message>
        <source>The number of input channels.</source>
        <translation>输入通道数。</translation>
    </message>
    <message>
        <source>The height of an image.</source>
        <translation>图像的高度。</translation>
    </message>
    <message>
        <source>The width of an image.</source>
        <translation>图像的宽度。</translation>
    </message>
    <message>
        <source>The number of filters, and so of output channels.</source>
        <translation>卷积核的个数，也就是输出通道数。</translation>
    </message>
    <message>
        <source>The height of a filter.</source>
        <translation>卷积核的高度。</translation>
    </message>
    <message>
        <source>The width of a filter.</source>
        <translation>卷积核的宽度。</translation>
    </message>
    <message>
        <source>The rows of zeros above and below an image.</source>
        <translation>图像上下各补几行零。</translation>
    </message>
    <message>
        <source>The columns of zeros on each side of an image.</source>
        <translation>图像左右各补几列零。</translation>
    </message>
    <message>
        <source>The rows that the filter moves between outputs.</source>
        <translation>相邻输出之间，卷积核移动的行数。</translation>
    </message>
    <message>
        <source>The columns that the filter moves between outputs.</source>
        <translation>相邻输出之间，卷积核移动的列数。</translation>
    </message>
    <message>
        <source>The distance between the filter&apos;s rows.</source>
        <translation>卷积核各行的间距。</translation>
    </message>
    <message>
        <source>The distance between the filter&apos;s columns.</source>
        <translation>卷积核各列的间距。</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Splits the channels into groups; a filter sees only those of its own.</source>
        <translation>把通道分成若干组；每个卷积核只处理本组的通道。</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>布局</translation>
    </message>
    <message>
        <source>The order of the axes in memory.</source>
        <translation>各轴在内存中的顺序。</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>A true convolution turns the filter round; neural networks do not.</source>
        <translation>数学上的卷积要翻转卷积核；神经网络中不翻转。</translation>
    </message>
    <message>
        <source>Scales the convolution.</source>
        <translation>卷积的系数。</translation>
    </message>
    <message>
        <source>Scales the old output, which is not read if this is 0.</source>
        <translation>原有输出的系数；为 0 时不读取原有输出。</translation>
    </message>
    <message>
        <source>Epilogue</source>
        <translation>后处理</translation>
    </message>
    <message>
        <source>bias-relu adds a bias and sets negative values to 0, in the same call.</source>
        <translation>bias-relu 在同一次调用中加上偏置，并把负值置为 0。</translation>
    </message>
    <message>
        <source>Accumulate</source>
        <translation>累加类型</translation>
    </message>
    <message>
        <source>The type that f16 products are summed in.</source>
        <translation>f16 的乘积以什么类型求和。</translation>
    </message>
    <message>
        <source>Algorithm</source>
        <translation>算法</translation>
    </message>
    <message>
        <source>Pitfall</source>
        <translation>陷阱</translation>
    </message>
    <message>
        <source>Sets one descriptor wrongly on purpose, to show what cuDNN answers.</source>
        <translation>故意设错一个描述符，看看 cuDNN 返回什么。</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>The forward pass of a 2-D convolution layer: y = alpha·(x ⋆ filter) + beta·y.</source>
        <translation>二维卷积层的前向传播：y = alpha·(x ⋆ filter) + beta·y。</translation>
    </message>
    <message>
        <source>Each thread sums the patch under one output.</source>
        <translation>每个线程对一个输出所对应的图像区域求和。</translation>
    </message>
    <message>
        <source>A block shares tiles of inputs and weights through shared memory.</source>
        <translation>线程块通过共享内存共用输入和权重的分块。</translation>
    </message>
    <message>
        <source>A matrix product on tensor cores that gathers its own patches, with the epilogue fused.</source>
        <translation>在张量核心上做矩阵乘法，自行收集图像区域，并融合后处理。</translation>
    </message>
    <message>
        <source>The implicit product with Hopper&apos;s copy engine gathering the patches.</source>
        <translation>隐式矩阵乘法，由 Hopper 的复制引擎收集图像区域。</translation>
    </message>
    <message>
        <source>The filters stay in shared memory, and one fetch of a patch serves every tap.</source>
        <translation>卷积核常驻共享内存，每个图像区域只取一次，供所有采样点使用。</translation>
    </message>
    <message>
        <source>The fastest rung and tile for this device, type and shape.</source>
        <translation>针对当前设备、类型和形状，选用最快的一级实现和分块。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s own convolution, from cuDNN.</source>
        <translation>NVIDIA 官方的卷积，来自 cuDNN。</translation>
    </message>
    <message>
        <source>This rung takes one group, not %1. Choose tuned.</source>
        <translation>这一级实现只支持 1 个分组，不能是 %1 个。请选择 tuned。</translation>
    </message>
    <message>
        <source>This rung needs a multiple of 8 filters, not %1. Choose tuned.</source>
        <translation>这一级实现要求卷积核个数是 8 的倍数，不能是 %1。请选择 tuned。</translation>
    </message>
    <message>
        <source>This rung takes strides up to %1, not %2. Choose tuned.</source>
        <translation>这一级实现的步长最大为 %1，不能是 %2。请选择 tuned。</translation>
    </message>
    <message>
        <source>halo takes up to %1 channels, not %2. Choose tuned.</source>
        <translation>halo 最多支持 %1 个通道，不能是 %2 个。请选择 tuned。</translation>
    </message>
    <message>
        <source>halo needs %1 = 1, not %2. Choose tuned.</source>
        <translation>halo 要求 %1 = 1，不能是 %2。请选择 tuned。</translation>
    </message>
    <message>
        <source>halo keeps the filters in shared memory, where %1 × %2 taps do not fit. Choose tuned.</source>
        <translation>halo 把卷积核放在共享内存中，那里放不下 %1 × %2 个采样点。请选择 tuned。</translation>
    </message>
    <message>
        <source>halo takes up to %1 filters, not %2. Choose tuned.</source>
        <translation>halo 最多支持 %1 个卷积核，不能是 %2 个。请选择 tuned。</translation>
    </message>
    <message>
        <source>This kernel sums in f32, whatever accumulate says.</source>
        <translation>无论 accumulate 如何设置，这个核函数都以 f32 求和。</translation>
    </message>
    <message>
        <source>implicit-gemm needs a multiple of 8 channels in each group, and groups = %1 leaves %2. Choose tuned.</source>
        <translation>implicit-gemm 要求每组通道数是 8 的倍数，而 groups = %1 时每组有 %2 个。请选择 tuned。</translation>
    </message>
    <message>
        <source>With c = %1 padded to a multiple of 8, a tensor would have more than %2 elements. Choose tuned.</source>
        <translation>把 c = %1 填充到 8 的倍数后，会有张量超过 %2 个元素。请选择 tuned。</translation>
    </message>
    <message>
        <source>The algorithm and the pitfall are cuDNN&apos;s, and change nothing in this kernel.</source>
        <translation>“算法”和“陷阱”是 cuDNN 的设置，对这个核函数没有影响。</translation>
    </message>
    <message>
        <source>A block moves a tile of 32 × 32, eight lines at a time.</source>
        <translation>每个线程块搬运一个 32 × 32 的分块，每次八行。</translation>
    </message>
    <message>
        <source>BLAS matrix sum (geam)</source>
        <translation>BLAS 矩阵加法（geam）</translation>
    </message>
    <message>
        <source>c = alpha·op(a) + beta·op(b), for column-major matrices. With beta = 0 it can transpose.</source>
        <translation>c = alpha·op(a) + beta·op(b)，矩阵为列主序。beta = 0 时可用来转置。</translation>
    </message>
    <message>
        <source>Scales %1, which is not read if this is 0.</source>
        <translation>%1 的系数；为 0 时不读取它。</translation>
    </message>
    <message>
        <source>A plain kernel with the arguments of cuBLAS.</source>
        <translation>一个简单的核函数，参数与 cuBLAS 相同。</translation>
    </message>
    <message>
        <source>Turns tiles round in shared memory, so that every access is coalesced.</source>
        <translation>在共享内存中转置分块，使每次访问都是合并访问。</translation>
    </message>
    <message>
        <source>Larger tiles and 16-byte accesses, at the speed of a copy.</source>
        <translation>更大的分块加上 16 字节访问，速度与复制相当。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s own sum, from cuBLAS.</source>
        <translation>NVIDIA 官方的矩阵加法，来自 cuBLAS。</translation>
    </message>
    <message>
        <source>math = tf32 is a way to multiply f32, and the type is %1.</source>
        <translation>math = tf32 是 f32 的一种乘法方式，而当前类型是 %1。</translation>
    </message>
    <message>
        <source>BLAS matrix product (gemm)</source>
        <translation>BLAS 矩阵乘法（gemm）</translation>
    </message>
    <message>
        <source>c = alpha·op(a)·op(b) + beta·c, for column-major matrices.</source>
        <translation>c = alpha·op(a)·op(b) + beta·c，矩阵为列主序。</translation>
    </message>
    <message>
        <source>Scales the product.</source>
        <translation>乘积的系数。</translation>
    </message>
    <message>
        <source>tf32 rounds f32 factors to 10 bits, so that tensor cores can take them.</source>
        <translation>tf32 把 f32 乘数舍入到 10 位，以便张量核心处理。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s own product, from cuBLAS.</source>
        <translation>NVIDIA 官方的乘法，来自 cuBLAS。</translation>
    </message>
    <message>
        <source>One column-major matrix for each product, one after another.</source>
        <translation>每次乘法对应一个列主序矩阵，依次存放。</translation>
    </message>
    <message>
        <source>%1 = %2 is above the limit of %3.</source>
        <translation>%1 = %2 超过了上限 %3。</translation>
    </message>
    <message>
        <source>Products on streams</source>
        <translation>多流矩阵乘法</translation>
    </message>
    <message>
        <source>Independent column-major products c = a·b, dealt out to streams so that they can overlap.</source>
        <translation>相互独立的列主序矩阵乘法 c = a·b，分配到多个流中以便重叠执行。</translation>
    </message>
    <message>
        <source>Products</source>
        <translation>乘法数</translation>
    </message>
    <message>
        <source>The number of independent products.</source>
        <translation>相互独立的乘法的个数。</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>流数</translation>
    </message>
    <message>
        <source>The number of streams that share them.</source>
        <translation>分担这些乘法的流的个数。</translation>
    </message>
    <message>
        <source>Whether each product&apos;s copies are timed too, and from which kind of host memory.</source>
        <translation>每次乘法的数据复制是否也计入时间，以及使用哪种主机内存。</translation>
    </message>
    <message>
        <source>cuBLAS, with cublasSetStream before each product.</source>
        <translation>使用 cuBLAS，每次乘法前调用 cublasSetStream。</translation>
    </message>
    <message>
        <source>cublas-gemm cannot take %1 = %2, because a leading dimension cannot be negative. Choose cublas.</source>
        <translation>cublas-gemm 不接受 %1 = %2，因为主维度不能为负。请选择 cublas。</translation>
    </message>
    <message>
        <source>The distance between the elements of %1 in memory. A negative one starts from the far end.</source>
        <translation>%1 的元素在内存中的间距。为负时从末端开始。</translation>
    </message>
    <message>
        <source>BLAS matrix times vector (gemv)</source>
        <translation>BLAS 矩阵向量乘法（gemv）</translation>
    </message>
    <message>
        <source>y = alpha·op(a)·x + beta·y, for a column-major matrix.</source>
        <translation>y = alpha·op(a)·x + beta·y，矩阵为列主序。</translation>
    </message>
    <message>
        <source>The number of rows in a, as it is stored.</source>
        <translation>a 存储时的行数。</translation>
    </message>
    <message>
        <source>The number of columns in a, as it is stored.</source>
        <translation>a 存储时的列数。</translation>
    </message>
    <message>
        <source>Reads the matrix in long runs, with many wide loads in flight.</source>
        <translation>成段连续读取矩阵，同时发出多个宽位读取。</translation>
    </message>
    <message>
        <source>The same product as a GEMM with one column.</source>
        <translation>把同一个乘法当作只有一列的 GEMM 来计算。</translation>
    </message>
    <message>
        <source>counts starts as zeros, and takes no other values.</source>
        <translation>counts 从全零开始，不接受其他值。</translation>
    </message>
    <message>
        <source>exact integers on the CPU</source>
        <translation>CPU 上的精确整数计算</translation>
    </message>
    <message>
        <source>cub takes up to %1 bins, not %2. Choose tuned.</source>
        <translation>cub 最多接受 %1 个区间，而不是 %2 个。请选择 tuned。</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>How often each value from 0 to bins − 1 occurs. Other values are skipped.</source>
        <translation>0 到 bins − 1 的每个值各出现多少次。其他值会被跳过。</translation>
    </message>
    <message>
        <source>The number of elements.</source>
        <translation>元素个数。</translation>
    </message>
    <message>
        <source>Bins</source>
        <translation>区间数</translation>
    </message>
    <message>
        <source>The number of counters.</source>
        <translation>计数器的个数。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>How random values are spread: over all bins alike, or mostly into the first few.</source>
        <translation>随机值如何分布：均匀落入所有区间，或大多落入最前面几个。</translation>
    </message>
    <message>
        <source>Each thread adds 1 to a counter in global memory.</source>
        <translation>每个线程给全局内存中的一个计数器加 1。</translation>
    </message>
    <message>
        <source>Counts with a plain +=, so threads overwrite each other&apos;s counts.</source>
        <translation>用普通的 += 计数，线程会互相覆盖计数。</translation>
    </message>
    <message>
        <source>Each block counts in a copy of its own, in shared memory.</source>
        <translation>每个块在共享内存中自己的副本里计数。</translation>
    </message>
    <message>
        <source>Threads count many values each, so fewer copies are handed in.</source>
        <translation>每个线程统计多个值，要汇总的副本因此更少。</translation>
    </message>
    <message>
        <source>Keeps many 16-byte loads in flight, and takes any number of bins.</source>
        <translation>同时发出多个 16 字节读取，区间数不限。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s own histogram, from CUB.</source>
        <translation>NVIDIA 自己的直方图，来自 CUB。</translation>
    </message>
    <message>
        <source>Each thread has its own part of a tile, whose size is fixed when the kernel is compiled.</source>
        <translation>每个线程负责分块中自己的一部分，而分块大小在编译核函数时就已固定。</translation>
    </message>
    <message>
        <source>Each of its %1 warps takes a row.</source>
        <translation>它的 %1 个线程束各处理一行。</translation>
    </message>
    <message>
        <source>Use a block of %1</source>
        <translation>将块设为 %1</translation>
    </message>
    <message>
        <source>A block of %1 threads is too large: a block can have %2 in all.</source>
        <translation>%1 个线程的块太大：一个线程块总共最多有 %2 个线程。</translation>
    </message>
    <message>
        <source>The block has %1 threads along %2, and the limit there is %3.</source>
        <translation>线程块在 %2 方向上有 %1 个线程，而该方向的上限是 %3。</translation>
    </message>
    <message>
        <source>Each thread needs %1 registers, so a block can have %2 threads, not %3.</source>
        <translation>每个线程需要 %1 个寄存器，因此一个线程块最多有 %2 个线程，不能是 %3 个。</translation>
    </message>
    <message>
        <source>The grid has %1 blocks along %2, and the limit there is %3.</source>
        <translation>网格在 %2 方向上有 %1 个线程块，而该方向的上限是 %3。</translation>
    </message>
    <message>
        <source>Use a grid of %1</source>
        <translation>将网格设为 %1</translation>
    </message>
    <message>
        <source>The launch asks for %1 bytes of dynamic shared memory, and a block has room for %2.</source>
        <translation>这次启动申请 %1 字节的动态共享内存，而一个线程块最多可用 %2 字节。</translation>
    </message>
    <message>
        <source>Use %1 bytes</source>
        <translation>改用 %1 字节</translation>
    </message>
    <message>
        <source>Along %1 the grid reaches %2, but %3 has %4 columns.</source>
        <translation>网格在 %1 方向上只覆盖 %2 列，而 %3 有 %4 列。</translation>
    </message>
    <message>
        <source>Along %1 the grid reaches %2, but %3 has %4 rows.</source>
        <translation>网格在 %1 方向上只覆盖 %2 行，而 %3 有 %4 行。</translation>
    </message>
    <message>
        <source>Along %1 the grid reaches %2, but %3 has %4 elements.</source>
        <translation>网格在 %1 方向上只覆盖 %2 个元素，而 %3 有 %4 个。</translation>
    </message>
    <message>
        <source>Along %1 the grid reaches %2, but the data needs %3.</source>
        <translation>网格在 %1 方向上只覆盖到 %2，而数据需要 %3。</translation>
    </message>
    <message>
        <source>This kernel does not use %1, so threads along it repeat each other&apos;s work.</source>
        <translation>这个核函数没有用到 %1，因此该方向上的线程在重复彼此的工作。</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>改用 %1</translation>
    </message>
    <message>
        <source>%1 needs a block of %2, not %3. %4</source>
        <translation>%1 要求线程块为 %2，不能是 %3。%4</translation>
    </message>
    <message>
        <source>%1 needs %2 bytes of dynamic shared memory, not %3.</source>
        <translation>%1 需要 %2 字节的动态共享内存，不能是 %3。</translation>
    </message>
    <message>
        <source>A block has one thread for each element of a tile, so set the tile instead.</source>
        <translation>线程块中的线程与分块中的元素一一对应，因此请改为设置分块。</translation>
    </message>
    <message>
        <source>Tile</source>
        <translation>分块</translation>
    </message>
    <message>
        <source>The side of a tile, and so of a block.</source>
        <translation>分块的边长，也就是线程块的边长。</translation>
    </message>
    <message>
        <source>Matrix product</source>
        <translation>矩阵乘法</translation>
    </message>
    <message>
        <source>c = a·b, for row-major matrices.</source>
        <translation>c = a·b，矩阵为行主序。</translation>
    </message>
    <message>
        <source>Whether rows follow each other, or are padded by cudaMallocPitch.</source>
        <translation>各行是紧密相连，还是由 cudaMallocPitch 加以填充。</translation>
    </message>
    <message>
        <source>Each thread reads a row and a column from global memory.</source>
        <translation>每个线程从全局内存读取一行和一列。</translation>
    </message>
    <message>
        <source>A block shares square tiles through shared memory.</source>
        <translation>线程块通过共享内存共用方形分块。</translation>
    </message>
    <message>
        <source>Tiles through a matrix struct, which works for whole tiles only.</source>
        <translation>借助矩阵结构体分块，只适用于完整的分块。</translation>
    </message>
    <message>
        <source>Uses a tile before all of it has been loaded.</source>
        <translation>分块尚未全部加载就开始使用。</translation>
    </message>
    <message>
        <source>Loads the next tile while this one is still in use.</source>
        <translation>当前分块还在使用，就开始加载下一个。</translation>
    </message>
    <message>
        <source>Each thread keeps a small tile of outputs in registers.</source>
        <translation>每个线程在寄存器中保存一小块输出。</translation>
    </message>
    <message>
        <source>Register tiles, with 16 bytes in every load.</source>
        <translation>寄存器分块，每次读取 16 字节。</translation>
    </message>
    <message>
        <source>Each warp takes a compact part of the tile, so its lanes share their loads.</source>
        <translation>每个线程束负责分块中紧凑的一部分，使各通道能共用读到的数据。</translation>
    </message>
    <message>
        <source>The next tiles are copied in the background while this one is multiplied.</source>
        <translation>计算当前分块的同时，在后台复制后续分块。</translation>
    </message>
    <message>
        <source>Tensor cores multiply 16 × 16 fragments, a warp at a time.</source>
        <translation>张量核心以线程束为单位，对 16 × 16 的片段做乘法。</translation>
    </message>
    <message>
        <source>Tensor cores through mma.sync, fed by a pipeline of background copies.</source>
        <translation>通过 mma.sync 使用张量核心，由后台复制的流水线供给数据。</translation>
    </message>
    <message>
        <source>Hopper&apos;s copy engine feeds its tensor cores, and each warp has one job.</source>
        <translation>Hopper 的复制引擎为张量核心供给数据，每个线程束各司其职。</translation>
    </message>
    <message>
        <source>The tensor cores of %1 cannot multiply bf16. Choose f16, or the implementation tuned.</source>
        <translation>%1 的张量核心不支持 bf16 乘法。请选择 f16，或改用 tuned 实现。</translation>
    </message>
    <message>
        <source>Matrix addition</source>
        <translation>矩阵加法</translation>
    </message>
    <message>
        <source>c = a + b, for row-major matrices.</source>
        <translation>c = a + b，矩阵为行主序。</translation>
    </message>
    <message>
        <source>Rows, columns</source>
        <translation>行数、列数</translation>
    </message>
    <message>
        <source>The number of rows in each matrix.</source>
        <translation>每个矩阵的行数。</translation>
    </message>
    <message>
        <source>The number of columns in each matrix.</source>
        <translation>每个矩阵的列数。</translation>
    </message>
    <message>
        <source>x picks the column, so a warp touches neighbouring addresses.</source>
        <translation>x 对应列，因此一个线程束访问的地址彼此相邻。</translation>
    </message>
    <message>
        <source>x picks the row: right, but a warp&apos;s accesses lie a row apart.</source>
        <translation>x 对应行：结果正确，但线程束的各次访问彼此相隔一整行。</translation>
    </message>
    <message>
        <source>One block the shape of the matrix, which cannot exceed 1,024 elements.</source>
        <translation>只用一个与矩阵同形状的线程块，因此矩阵不能超过 1,024 个元素。</translation>
    </message>
    <message>
        <source>%1, of %2 elements, is too large for any memory. Choose smaller sizes.</source>
        <translation>%1 有 %2 个元素，任何内存都放不下。请减小尺寸。</translation>
    </message>
    <message>
        <source>This needs %1 of GPU memory, and %2 has %3. The largest tensor is %4, of %5 elements.</source>
        <translation>这需要 %1 的 GPU 内存，而 %2 只有 %3。最大的张量是 %4，有 %5 个元素。</translation>
    </message>
    <message>
        <source>This needs %1 of memory to run and check, and the host has %2. The largest tensor is %3, of %4 elements.</source>
        <translation>运行和校验需要 %1 内存，而主机只有 %2。最大的张量是 %3，有 %4 个元素。</translation>
    </message>
    <message>
        <source>%1 would have %2 elements, and a tensor can have %3 at the most.</source>
        <translation>%1 将有 %2 个元素，而一个张量最多只能有 %3 个。</translation>
    </message>
    <message>
        <source>%1 must be a whole number, not “%2”.</source>
        <translation>%1 必须是整数，不能是“%2”。</translation>
    </message>
    <message>
        <source>%1 must be at least %2, not %3.</source>
        <translation>%1 至少应为 %2，不能是 %3。</translation>
    </message>
    <message>
        <source>%1 = %2 is too large for any memory.</source>
        <translation>%1 = %2 太大，任何内存都放不下。</translation>
    </message>
    <message>
        <source>%1 must be a finite number, not “%2”.</source>
        <translation>%1 必须是有限的数，不能是“%2”。</translation>
    </message>
    <message>
        <source>%1 cannot be “%2”. Choose from: %3.</source>
        <translation>%1 不能是“%2”。可选：%3。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>The type of the elements. Sixteen-bit types are summed in f32, and integers wrap.</source>
        <translation>元素的类型。16 位类型以 f32 求和，整数溢出时回绕。</translation>
    </message>
    <message>
        <source>The type of the elements. Sixteen-bit types are summed in f32.</source>
        <translation>元素的类型。16 位类型以 f32 求和。</translation>
    </message>
    <message>
        <source>%1 has no parameter “%2”. It has: %3.</source>
        <translation>%1 没有参数“%2”。它的参数有：%3。</translation>
    </message>
    <message>
        <source>Width, height</source>
        <translation>宽、高</translation>
    </message>
    <message>
        <source>Pitched image</source>
        <translation>带行跨距的图像</translation>
    </message>
    <message>
        <source>out = in + row − column, in rows that cudaMallocPitch has padded.</source>
        <translation>out = in + 行号 − 列号，各行由 cudaMallocPitch 填充。</translation>
    </message>
    <message>
        <source>The number of elements in a row, without its padding.</source>
        <translation>每行的元素数，不含填充。</translation>
    </message>
    <message>
        <source>The number of rows.</source>
        <translation>行数。</translation>
    </message>
    <message>
        <source>Finds each row by the pitch, in bytes.</source>
        <translation>按行跨距（pitch，单位为字节）定位每一行。</translation>
    </message>
    <message>
        <source>Finds each row by the width, as if there were no padding.</source>
        <translation>按宽度定位每一行，就像没有填充一样。</translation>
    </message>
    <message>
        <source>Width, height, depth</source>
        <translation>宽、高、深</translation>
    </message>
    <message>
        <source>Pitched volume</source>
        <translation>带行跨距的三维数组</translation>
    </message>
    <message>
        <source>out = in + row − column + 2·slice, in rows that cudaMalloc3D has padded.</source>
        <translation>out = in + 行号 − 列号 + 2·切片号，各行由 cudaMalloc3D 填充。</translation>
    </message>
    <message>
        <source>The number of rows in a slice.</source>
        <translation>每个切片的行数。</translation>
    </message>
    <message>
        <source>The number of slices.</source>
        <translation>切片数。</translation>
    </message>
    <message>
        <source>Strides over the volume, so any launch works.</source>
        <translation>跨步遍历整个三维数组，因此任何启动配置都可以。</translation>
    </message>
    <message>
        <source>%1 chooses its own kernels and launches, so “%2” cannot be set. Leave it out, or choose %3.</source>
        <translation>%1 会自行选择核函数和启动配置，因此不能设置“%2”。请去掉它，或选择 %3。</translation>
    </message>
    <message>
        <source>The %1 must be at least 1 along each axis, not %2.</source>
        <translation>%1 在每个方向上都至少应为 1，不能是 %2。</translation>
    </message>
    <message>
        <source>Shared memory must be 0 bytes or more, not %1.</source>
        <translation>共享内存的字节数必须是非负数，不能是 %1。</translation>
    </message>
    <message>
        <source>%1 has no tensor “%2”. It has: %3.</source>
        <translation>%1 没有张量“%2”。它的张量有：%3。</translation>
    </message>
    <message>
        <source>%1 = %2 must be a whole number that fits %3, because the type is an integer.</source>
        <translation>因为类型是整数，%1 = %2 必须是 %3 能表示的整数。</translation>
    </message>
    <message>
        <source>%1 = %2 is too large for %3.</source>
        <translation>%1 = %2 超出了 %3 的范围。</translation>
    </message>
    <message>
        <source>%1 numbers its threads along x alone, so it cannot take a block of %2.</source>
        <translation>%1 只沿 x 方向给线程编号，因此线程块不能是 %2。</translation>
    </message>
    <message>
        <source>tuned counts its blocks along x alone, so it cannot take a grid of %1.</source>
        <translation>tuned 只沿 x 方向给线程块编号，因此网格不能是 %1。</translation>
    </message>
    <message>
        <source>Reduction</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>The sum of a vector&apos;s elements.</source>
        <translation>求向量各元素之和。</translation>
    </message>
    <message>
        <source>A tree in which every other thread drops out, so warps diverge.</source>
        <translation>树形归约，每轮每隔一个线程退出一个，因此线程束会发散。</translation>
    </message>
    <message>
        <source>A tree in which the upper half drops out, so whole warps rest.</source>
        <translation>树形归约，每轮后一半线程退出，因此整个线程束一起休息。</translation>
    </message>
    <message>
        <source>Warps sum in registers, and share one value each.</source>
        <translation>各线程束在寄存器中求和，每个线程束只共享一个值。</translation>
    </message>
    <message>
        <source>Threads sum many elements each, and the last block to finish adds up the rest.</source>
        <translation>每个线程对多个元素求和，最后完成的线程块负责汇总。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s own sum, from CUB.</source>
        <translation>NVIDIA 自己的求和，来自 CUB。</translation>
    </message>
    <message>
        <source>It has one place in shared memory for each of its 8 warps.</source>
        <translation>它在共享内存中为 8 个线程束各留了一个位置。</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>The running sums of a vector&apos;s elements.</source>
        <translation>向量元素的前缀和。</translation>
    </message>
    <message>
        <source>Whether each sum includes its own element.</source>
        <translation>每个和是否包含它自己的元素。</translation>
    </message>
    <message>
        <source>One block, in which every thread adds in every round.</source>
        <translation>只有一个块，每个线程每一轮都做加法。</translation>
    </message>
    <message>
        <source>Reads and writes in the same round, with no barrier between them.</source>
        <translation>在同一轮中又读又写，中间没有屏障。</translation>
    </message>
    <message>
        <source>A tree up and a tree down: more rounds, and far fewer additions.</source>
        <translation>一棵树向上，一棵树向下：轮数更多，加法却少得多。</translation>
    </message>
    <message>
        <source>Warps scan in registers, and share one value each.</source>
        <translation>线程束在寄存器中扫描，各自只共享一个值。</translation>
    </message>
    <message>
        <source>Many blocks, after launches that work out each one&apos;s carry.</source>
        <translation>先用几次启动算出每个块的进位，再由多个块扫描。</translation>
    </message>
    <message>
        <source>Each block waits for the carry of the block before it.</source>
        <translation>每个块等待前一个块的进位。</translation>
    </message>
    <message>
        <source>Blocks announce their sums at once, and look back over many others.</source>
        <translation>各块立即公布自己的和，并一次回看许多其他块。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s own scan, from CUB.</source>
        <translation>NVIDIA 自己的扫描，来自 CUB。</translation>
    </message>
    <message>
        <source>Softmax</source>
        <translation>Softmax</translation>
    </message>
    <message>
        <source>out = exp(in) / Σ exp(in), along each row.</source>
        <translation>沿每一行计算 out = exp(in) / Σ exp(in)。</translation>
    </message>
    <message>
        <source>The number of values that share a sum.</source>
        <translation>共用一个和的值的个数。</translation>
    </message>
    <message>
        <source>A thread goes over its row three times, so its loads are not coalesced.</source>
        <translation>一个线程把自己那一行遍历三遍，读取因此不能合并。</translation>
    </message>
    <message>
        <source>Does not subtract the row&apos;s largest value, so inputs above 88 overflow.</source>
        <translation>不减去该行的最大值，输入超过 88 就会溢出。</translation>
    </message>
    <message>
        <source>A warp shares a row, and combines its results by shuffles.</source>
        <translation>一个线程束分担一行，并用洗牌合并结果。</translation>
    </message>
    <message>
        <source>One pass finds both the largest value and the sum.</source>
        <translation>一遍同时求出最大值和总和。</translation>
    </message>
    <message>
        <source>A row stays in the registers of as many threads as it needs.</source>
        <translation>一行留在寄存器中，需要多少线程就用多少。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s own softmax, from cuDNN.</source>
        <translation>NVIDIA 自己的 softmax，来自 cuDNN。</translation>
    </message>
    <message>
        <source>%1 has no entries, so there is nothing to multiply.</source>
        <translation>%1 没有非零元，无可相乘。</translation>
    </message>
    <message>
        <source>The sizes come from %1: %2 × %3, with %4 entries.</source>
        <translation>尺寸取自 %1：%2 × %3，有 %4 个非零元。</translation>
    </message>
    <message>
        <source>%1 follows from the matrix. For a matrix of your own, give a Matrix Market file (.mtx) as a.</source>
        <translation>%1 由矩阵决定。要使用自己的矩阵，请把 Matrix Market 文件（.mtx）作为 a 给出。</translation>
    </message>
    <message>
        <source>Each row&apos;s first entry, and then the number of entries.</source>
        <translation>每行的第一个非零元，最后是非零元的总数。</translation>
    </message>
    <message>
        <source>Each entry&apos;s column.</source>
        <translation>每个非零元所在的列。</translation>
    </message>
    <message>
        <source>Each entry&apos;s value, row by row.</source>
        <translation>每个非零元的值，逐行存放。</translation>
    </message>
    <message>
        <source>Line k holds entry k of every row of the matrix, or padding.</source>
        <translation>第 k 行存放矩阵各行的第 k 个非零元，或填充。</translation>
    </message>
    <message>
        <source>Sparse product</source>
        <translation>稀疏乘积</translation>
    </message>
    <message>
        <source>y = a·x, for a matrix in compressed rows: a seeded one, or a Matrix Market file given as a.</source>
        <translation>y = a·x，矩阵按压缩行存储：由种子生成，或是作为 a 给出的 Matrix Market 文件。</translation>
    </message>
    <message>
        <source>The number of columns.</source>
        <translation>列数。</translation>
    </message>
    <message>
        <source>Per row</source>
        <translation>每行个数</translation>
    </message>
    <message>
        <source>How many entries a row has, roughly on average.</source>
        <translation>每行大致平均有多少个非零元。</translation>
    </message>
    <message>
        <source>Lengths</source>
        <translation>行长</translation>
    </message>
    <message>
        <source>Whether all rows are alike, or most are short and a few very long.</source>
        <translation>各行一样长，还是大多很短而少数极长。</translation>
    </message>
    <message>
        <source>A thread adds up a row, and its warp waits for the longest.</source>
        <translation>一个线程累加一行，线程束要等最长的那一行。</translation>
    </message>
    <message>
        <source>Takes the next row&apos;s first entry too, and leaves the arrays at the end.</source>
        <translation>多取了下一行的第一个非零元，到最后会越出数组。</translation>
    </message>
    <message>
        <source>A warp adds up a row, so its loads coalesce.</source>
        <translation>一个线程束累加一行，读取因此可以合并。</translation>
    </message>
    <message>
        <source>Rows padded to one length, so that a thread for each coalesces too.</source>
        <translation>各行填充到同样长，这样每行一个线程也能合并访问。</translation>
    </message>
    <message>
        <source>Every warp takes the same number of entries, wherever the rows end.</source>
        <translation>不论行在哪里结束，每个线程束处理同样多的非零元。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s own product, from cuSPARSE.</source>
        <translation>NVIDIA 自己的乘积，来自 cuSPARSE。</translation>
    </message>
    <message>
        <source>Stencil</source>
        <translation>模板计算</translation>
    </message>
    <message>
        <source>out = in + Σ(neighbour − in)/8, over 4 neighbours, or 6 with depth. The boundary is copied.</source>
        <translation>out = in + Σ(邻点 − in)/8，取 4 个邻点，有深度时取 6 个。边界原样复制。</translation>
    </message>
    <message>
        <source>The number of points in a row.</source>
        <translation>一行中的点数。</translation>
    </message>
    <message>
        <source>The number of layers. With 1, the grid is flat.</source>
        <translation>层数。为 1 时网格是平面的。</translation>
    </message>
    <message>
        <source>Each thread reads all its neighbours from global memory.</source>
        <translation>每个线程从全局内存读取它的所有邻点。</translation>
    </message>
    <message>
        <source>A block shares its tile, with a halo of the points around it.</source>
        <translation>一个块共享它的分块，连同周围的一圈光环。</translation>
    </message>
    <message>
        <source>Loads the tile but not its halo, so the tiles&apos; edges go wrong.</source>
        <translation>只载入分块而不载入光环，分块的边缘因此出错。</translation>
    </message>
    <message>
        <source>A block walks through the layers, and keeps three of them in registers.</source>
        <translation>一个块逐层推进，把其中三层留在寄存器中。</translation>
    </message>
    <message>
        <source>Threads load 16 bytes of several layers at once, and leave the rest to L1.</source>
        <translation>线程一次读取好几层、每层 16 字节，其余交给 L1。</translation>
    </message>
    <message>
        <source>A __device__ variable, read back with cudaMemcpyFromSymbol.</source>
        <translation>__device__ 变量，用 cudaMemcpyFromSymbol 读回。</translation>
    </message>
    <message>
        <source>A table of %1 entries takes %2 bytes, and constant memory holds %3. Use %4 entries at the most, or the implementation “global”.</source>
        <translation>%1 项的表要占 %2 字节，而常量内存只有 %3。请最多使用 %4 项，或改用“global”实现。</translation>
    </message>
    <message>
        <source>A __constant__ array, set with cudaMemcpyToSymbol.</source>
        <translation>__constant__ 数组，用 cudaMemcpyToSymbol 设置。</translation>
    </message>
    <message>
        <source>Constant memory and symbols</source>
        <translation>常量内存与符号</translation>
    </message>
    <message>
        <source>out[i] = 2·in[i] + table[i / 32], going round the table, through variables that the host sets by name.</source>
        <translation>out[i] = 2·in[i] + table[i / 32]，循环查表，所用变量由主机按名称设置。</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表长</translation>
    </message>
    <message>
        <source>The number of entries in the table.</source>
        <translation>表的项数。</translation>
    </message>
    <message>
        <source>The table is in constant memory, which hands one value to a whole warp.</source>
        <translation>表放在常量内存中，它能把一个值广播给整个线程束。</translation>
    </message>
    <message>
        <source>The table is in ordinary global memory, for comparison.</source>
        <translation>表放在普通的全局内存中，用作对比。</translation>
    </message>
    <message>
        <source>One element after another.</source>
        <translation>元素依次紧密排列。</translation>
    </message>
    <message>
        <source>Elements lie %1 apart.</source>
        <translation>元素的间距为 %1。</translation>
    </message>
    <message>
        <source>An increment of %1 runs backwards: element 0 lies last.</source>
        <translation>增量为 %1，即倒序存放：元素 0 在最后。</translation>
    </message>
    <message>
        <source>Row-major: one row of %1 after another.</source>
        <translation>行主序：每行 %1 个元素，逐行存放。</translation>
    </message>
    <message>
        <source>Column-major, with a leading dimension of %1.</source>
        <translation>列主序，主维度为 %1。</translation>
    </message>
    <message>
        <source>Pitched: each row fills its pitch of %1 bytes exactly.</source>
        <translation>带行跨距（pitch）：每行恰好占满 %1 字节的行跨距。</translation>
    </message>
    <message>
        <source>Pitched: each row of %1 bytes is padded to a pitch of %2.</source>
        <translation>带行跨距（pitch）：每行 %1 字节，填充到 %2 字节。</translation>
    </message>
    <message>
        <source>out = inᵀ, for row-major matrices.</source>
        <translation>out = inᵀ，矩阵为行主序。</translation>
    </message>
    <message>
        <source>The number of rows in the input.</source>
        <translation>输入的行数。</translation>
    </message>
    <message>
        <source>The number of columns in the input.</source>
        <translation>输入的列数。</translation>
    </message>
    <message>
        <source>Reads rows and writes columns, so its stores are not coalesced.</source>
        <translation>按行读、按列写，因此写入不是合并访问。</translation>
    </message>
    <message>
        <source>Turns tiles round in shared memory, where a column lies in one bank.</source>
        <translation>在共享内存中转置分块，但同一列都落在同一个存储体中。</translation>
    </message>
    <message>
        <source>Pads each row of the tile by one, which ends the bank conflicts.</source>
        <translation>给分块的每行多填充一个元素，从而消除存储体冲突。</translation>
    </message>
    <message>
        <source>Vector addition</source>
        <translation>向量加法</translation>
    </message>
    <message>
        <source>c = a + b, element by element.</source>
        <translation>c = a + b，逐元素相加。</translation>
    </message>
    <message>
        <source>The number of elements in each vector.</source>
        <translation>每个向量的元素个数。</translation>
    </message>
    <message>
        <source>One element for each thread; threads past the end do nothing.</source>
        <translation>每个线程处理一个元素；超出末尾的线程什么也不做。</translation>
    </message>
    <message>
        <source>Threads step through the data a grid at a time, so any launch works.</source>
        <translation>线程以整个网格为步长遍历数据，因此任何启动配置都可以。</translation>
    </message>
    <message>
        <source>One thread loops over everything.</source>
        <translation>由一个线程循环处理所有元素。</translation>
    </message>
    <message>
        <source>Ignores blockIdx, so every block adds the same first elements.</source>
        <translation>忽略了 blockIdx，因此每个线程块算的都是开头那几个元素。</translation>
    </message>
    <message>
        <source>Has no guard, so the last block runs past the end.</source>
        <translation>没有边界检查，因此最后一个线程块会越过末尾。</translation>
    </message>
    <message>
        <source>Each thread moves 16 bytes at a time.</source>
        <translation>每个线程一次搬运 16 字节。</translation>
    </message>
    <message>
        <source>%1 holds %2, which cannot hold the value %3.</source>
        <translation>%1 的类型是 %2，无法表示 %3 这个值。</translation>
    </message>
    <message>
        <source>The constant for %1 needs one value.</source>
        <translation>%1 的常量需要一个值。</translation>
    </message>
    <message>
        <source>%1 holds a sparse matrix, and %2 is not one. Give it a .npy or CSV file.</source>
        <translation>%1 存放的是稀疏矩阵，而 %2 不是。请给它 .npy 或 CSV 文件。</translation>
    </message>
    <message>
        <source>The list for %1 has %2 values, but %1 has %3 elements.</source>
        <translation>为 %1 给出的列表有 %2 个值，而 %1 有 %3 个元素。</translation>
    </message>
    <message>
        <source>The list for %1 has %2 values, but %1 has %3 elements, or %4 values with its padding.</source>
        <translation>为 %1 给出的列表有 %2 个值，而 %1 有 %3 个元素，算上填充则是 %4 个值。</translation>
    </message>
    <message>
        <source>This kernel takes a tensor map, which only a Hopper GPU can use.</source>
        <translation>这个核函数以张量映射为参数，只有 Hopper GPU 才能使用。</translation>
    </message>
    <message>
        <source>The program has no main function.</source>
        <translation>该程序没有 main 函数。</translation>
    </message>
    <message>
        <source>Name all of its source files. To run a kernel on its own, use run --kernel.</source>
        <translation>请给出它的全部源文件。要单独运行核函数，请使用 run --kernel。</translation>
    </message>
    <message>
        <source>%1 belongs to the library %2, which was not found, or is too old to have it.</source>
        <translation>%1 属于库 %2，但未找到该库，或其版本过旧而不含此函数。</translation>
    </message>
    <message>
        <source>%1 is declared and used, but none of the program&apos;s files defines it.</source>
        <translation>%1 已声明并被使用，但程序的文件中都没有定义它。</translation>
    </message>
    <message>
        <source>Name the source file that defines it too, or its library with -l.</source>
        <translation>请同时给出定义它的源文件，或用 -l 指定它所在的库。</translation>
    </message>
    <message>
        <source>%1 is defined in more than one of the program&apos;s files.</source>
        <translation>%1 在程序的多个文件中都有定义。</translation>
    </message>
    <message>
        <source>Keep one definition, or mark it static or inline. Each program needs a run of its own.</source>
        <translation>请只保留一个定义，或将它标为 static 或 inline。每个程序需要单独运行。</translation>
    </message>
    <message>
        <source>The library %1 was not found.</source>
        <translation>找不到库 %1。</translation>
    </message>
    <message>
        <source>Check its name, and install its development package.</source>
        <translation>请检查名称，并安装它的开发包。</translation>
    </message>
    <message>
        <source>Check the header&apos;s name, or name its folder with -I. A confined program sees only the files that came with it.</source>
        <translation>请检查头文件的名称，或用 -I 指定它所在的文件夹。隔离运行的程序只能看到随它一起提供的文件。</translation>
    </message>
    <message>
        <source>%1 was not built for the simulator. Give its source files instead, or remove what was built and build it again through Warpglass, as in: warpglass-cli build -- make</source>
        <translation>%1 不是为模拟器构建的。请改为给出它的源文件，或删除已构建的内容并通过 Warpglass 重新构建，例如：warpglass-cli build -- make</translation>
    </message>
    <message>
        <source>This is the nvcc of warpglass-cli build, which starts it when it is needed.</source>
        <translation>这是 warpglass-cli build 的 nvcc，需要时由它自行启动。</translation>
    </message>
    <message>
        <source>The shadow toolkit needs a folder to stay in. Set HOME or XDG_CACHE_HOME.</source>
        <translation>影子工具包需要一个存放的文件夹。请设置 HOME 或 XDG_CACHE_HOME。</translation>
    </message>
    <message>
        <source>“%1” is not among the options of nvcc that can be given here: %2. For others, use warpglass-cli build.</source>
        <translation>“%1”不在这里可用的 nvcc 选项之列：%2。其他选项请使用 warpglass-cli build。</translation>
    </message>
    <message>
        <source>“%1” is not the name of a library.</source>
        <translation>“%1”不是库的名称。</translation>
    </message>
    <message>
        <source>“%1” cannot be a macro&apos;s name.</source>
        <translation>“%1”不能作为宏的名称。</translation>
    </message>
    <message>
        <source>There is nothing to compile among %1. A source file&apos;s name ends in .cu, .cpp, .cc, .cxx or .c.</source>
        <translation>%1 中没有可编译的文件。源文件的名称以 .cu、.cpp、.cc、.cxx 或 .c 结尾。</translation>
    </message>
    <message>
        <source>nvcc cannot take the name “%1”. Rename it, without quotes, backslashes and line breaks.</source>
        <translation>nvcc 无法接受名称“%1”。请重命名，不要包含引号、反斜杠和换行。</translation>
    </message>
    <message>
        <source>This Warpglass lacks %1, which whole programs are linked against. Install it again.</source>
        <translation>此 Warpglass 缺少 %1，完整的程序需要链接它。请重新安装。</translation>
    </message>
    <message>
        <source>The toolkit has no libcudart.so to link a program against. Install it, or use the simulator.</source>
        <translation>工具包中没有可供程序链接的 libcudart.so。请安装它，或使用模拟器。</translation>
    </message>
    <message>
        <source>On the GPU, the program was ended by signal %1 (%2).</source>
        <translation>在 GPU 上，程序被信号 %1（%2）终止。</translation>
    </message>
    <message>
        <source>Run it on the simulator, which tells a device pointer that the host follows from other faults.</source>
        <translation>请在模拟器上运行，它能把主机解引用设备指针与其他故障区分开。</translation>
    </message>
    <message>
        <source>Run the program on the simulator, which names the cause.</source>
        <translation>请在模拟器上运行该程序，它会指出原因。</translation>
    </message>
    <message>
        <source>On the GPU, a kernel had faulted by the time of this %1: %2 (%3).</source>
        <translation>在 GPU 上，执行到这次 %1 时已有核函数发生故障：%2（%3）。</translation>
    </message>
    <message>
        <source>On the GPU, %1 failed with %2 (%3).</source>
        <translation>在 GPU 上，%1 失败，状态为 %2（%3）。</translation>
    </message>
    <message>
        <source>CUPTI would not start (%1), so calls or times are missing.</source>
        <translation>CUPTI 无法启动（%1），因此缺少调用或时间。</translation>
    </message>
    <message>
        <source>This Warpglass was built without CUPTI, or cannot find it, so the program&apos;s calls were not recorded, and none that failed is named.</source>
        <translation>此 Warpglass 构建时没有 CUPTI，或现在找不到它，因此没有记录程序的调用，也不会指出失败的调用。</translation>
    </message>
    <message>
        <source>The program ran on the GPU, and ended well. Only the simulator checks what its kernels access.</source>
        <translation>程序在 GPU 上运行并正常结束。只有模拟器会检查它的核函数访问了什么。</translation>
    </message>
    <message>
        <source>The program ran on the simulator, and launched no kernel.</source>
        <translation>程序在模拟器上运行，没有启动任何核函数。</translation>
    </message>
    <message>
        <source>The program ran on the simulator, and no mistake was found; its output has no reference.</source>
        <translation>程序在模拟器上运行，没有发现错误；它的输出没有参考结果。</translation>
    </message>
    <message>
        <source>On the GPU, the program ended with status %1.</source>
        <translation>在 GPU 上，程序以状态 %1 结束。</translation>
    </message>
    <message>
        <source>On the simulator, the program ended with status %1.</source>
        <translation>在模拟器上，程序以状态 %1 结束。</translation>
    </message>
    <message>
        <source>The program has no files.</source>
        <translation>该程序没有文件。</translation>
    </message>
    <message>
        <source>The timeout is %1 seconds, but it must be above 0 and at most %2.</source>
        <translation>超时为 %1 秒，但它必须大于 0 且不超过 %2。</translation>
    </message>
    <message>
        <source>%1 was built for the simulator. To run on a GPU, give its source files.</source>
        <translation>%1 是为模拟器构建的。要在 GPU 上运行，请给出它的源文件。</translation>
    </message>
    <message>
        <source>%1 is built already, so -I, -D, -l and --nvcc cannot change it.</source>
        <translation>%1 已经构建好，-I、-D、-l 和 --nvcc 无法改变它。</translation>
    </message>
    <message>
        <source>Nothing reads what %1 writes to %2.</source>
        <translation>没有任何代码读取 %1 写入 %2 的内容。</translation>
    </message>
    <message>
        <source>If it is a result, copy it to the host with cudaMemcpy and cudaMemcpyDeviceToHost.</source>
        <translation>如果这是结果，请用 cudaMemcpy 和 cudaMemcpyDeviceToHost 把它复制到主机。</translation>
    </message>
    <message>
        <source>The pointer, %1, is not one that CUDA allocated.</source>
        <translation>指针 %1 不是由 CUDA 分配的。</translation>
    </message>
    <message>
        <source>Free memory from malloc with free, and memory from new with delete.</source>
        <translation>malloc 得到的内存请用 free 释放，new 得到的请用 delete。</translation>
    </message>
    <message>
        <source>%1 is a variable, which cannot be freed.</source>
        <translation>%1 是变量，不能释放。</translation>
    </message>
    <message>
        <source>The pointer is to byte %1 of %2, and not to its start.</source>
        <translation>该指针指向 %2 的第 %1 字节，而不是它的开头。</translation>
    </message>
    <message>
        <source>Free the very pointer that the allocation gave.</source>
        <translation>请释放分配时得到的那个指针。</translation>
    </message>
    <message>
        <source>%1 has been freed already, by %2.</source>
        <translation>%1 已被%2释放。</translation>
    </message>
    <message>
        <source>Free each allocation once.</source>
        <translation>每块内存只释放一次。</translation>
    </message>
    <message>
        <source>%1, of %2, is never freed.</source>
        <translation>%1（%2）从未被释放。</translation>
    </message>
    <message>
        <source>Call %1 after its last use.</source>
        <translation>请在最后一次使用之后调用 %1。</translation>
    </message>
    <message>
        <source>What %1 prints never appears, since the host ends without waiting for it.</source>
        <translation>主机没有等待 %1 就结束了，所以它打印的内容不会出现。</translation>
    </message>
    <message>
        <source>Call cudaDeviceSynchronize before main returns.</source>
        <translation>请在 main 返回之前调用 cudaDeviceSynchronize。</translation>
    </message>
    <message>
        <source>compressed, planar and normalised channel formats</source>
        <translation>压缩、平面和归一化的通道格式</translation>
    </message>
    <message>
        <source>A texel needs 1, 2 or 4 channels, all of 8, 16 or 32 bits.</source>
        <translation>一个纹素须有 1、2 或 4 个通道，且都为 8、16 或 32 位。</translation>
    </message>
    <message>
        <source>Use cudaCreateChannelDesc with the texel&apos;s type, as in cudaCreateChannelDesc&lt;float4&gt;().</source>
        <translation>请用纹素的类型调用 cudaCreateChannelDesc，例如 cudaCreateChannelDesc&lt;float4&gt;()。</translation>
    </message>
    <message>
        <source>An array&apos;s sides count texels, from 1 to %1.</source>
        <translation>数组的边长以纹素计，范围是 1 到 %1。</translation>
    </message>
    <message>
        <source>A cube map has six square faces.</source>
        <translation>立方体贴图有六个正方形的面。</translation>
    </message>
    <message>
        <source>There is no level %1: the array has %2.</source>
        <translation>没有第 %1 级：该数组有 %2 级。</translation>
    </message>
    <message>
        <source>A texture&apos;s memory must have texels, start at a multiple of %1 bytes, and have a pitch that is a multiple of %2.</source>
        <translation>纹理的内存必须含有纹素，起始于 %1 字节的倍数，且行跨距是 %2 的倍数。</translation>
    </message>
    <message>
        <source>Allocate it with cudaMallocPitch.</source>
        <translation>请用 cudaMallocPitch 分配。</translation>
    </message>
    <message>
        <source>%1 is no type of resource.</source>
        <translation>%1 不是资源类型。</translation>
    </message>
    <message>
        <source>Clear the description with memset before filling it in.</source>
        <translation>填写描述之前，请先用 memset 清零。</translation>
    </message>
    <message>
        <source>Only whole numbers of 8 or 16 bits can be read as normalised floats.</source>
        <translation>只有 8 位或 16 位整数才能按归一化浮点数读取。</translation>
    </message>
    <message>
        <source>Use cudaReadModeElementType.</source>
        <translation>请使用 cudaReadModeElementType。</translation>
    </message>
    <message>
        <source>Whole numbers cannot be filtered.</source>
        <translation>整数不能做滤波。</translation>
    </message>
    <message>
        <source>Use cudaFilterModePoint, or cudaReadModeNormalizedFloat.</source>
        <translation>请使用 cudaFilterModePoint 或 cudaReadModeNormalizedFloat。</translation>
    </message>
    <message>
        <source>The %1 was never created, or has been destroyed.</source>
        <translation>该 %1 从未创建，或已被销毁。</translation>
    </message>
    <message>
        <source>Create it before this call, and destroy it only after its last use.</source>
        <translation>请在此调用之前创建它，并在最后一次使用之后才销毁。</translation>
    </message>
    <message>
        <source>views of a texture&apos;s resource</source>
        <translation>纹理资源的视图</translation>
    </message>
    <message>
        <source>A surface needs a CUDA array.</source>
        <translation>表面需要一个 CUDA 数组。</translation>
    </message>
    <message>
        <source>It reaches %1 bytes × %2 rows × %3 slices into %4, which has %5 × %6 × %7.</source>
        <translation>它访问到 %4 的 %1 字节 × %2 行 × %3 层，而该数组只有 %5 × %6 × %7。</translation>
    </message>
    <message>
        <source>An array&apos;s width counts texels, and so does that of cudaMemcpy3D. The width of the other copies counts bytes.</source>
        <translation>数组的宽度以纹素计，cudaMemcpy3D 的宽度也是；其他复制的宽度以字节计。</translation>
    </message>
    <message>
        <source>%1 sets each byte to %2, so an int becomes %3 and a float %4.</source>
        <translation>%1 把每个字节设为 %2，于是 int 变成 %3，float 变成 %4。</translation>
    </message>
    <message>
        <source>To give each element a value other than 0, copy from an array of the host&apos;s, or write a kernel that sets them.</source>
        <translation>要给每个元素赋 0 以外的值，请从主机数组复制，或写一个核函数来设置。</translation>
    </message>
    <message>
        <source>The direction does not fit: %1 is on the device.</source>
        <translation>方向不对：%1 在设备上。</translation>
    </message>
    <message>
        <source>Leave the direction out. The argument before it is an offset.</source>
        <translation>请省略方向。它前面的参数是偏移量。</translation>
    </message>
    <message>
        <source>It reaches %1 bytes into %2, which has %3.</source>
        <translation>它访问到 %2 的前 %1 字节，而它只有 %3 字节。</translation>
    </message>
    <message>
        <source>Each side needs either an array or a pointer.</source>
        <translation>每一侧须给出数组或指针中的一个。</translation>
    </message>
    <message>
        <source>Start from cudaMemcpy3DParms parameters = {};</source>
        <translation>请从 cudaMemcpy3DParms parameters = {}; 开始。</translation>
    </message>
    <message>
        <source>%1 is no attribute.</source>
        <translation>%1 不是属性。</translation>
    </message>
    <message>
        <source>It has no room for the text.</source>
        <translation>没有空间存放文本。</translation>
    </message>
    <message>
        <source>The simulated device is at %1.</source>
        <translation>模拟设备位于 %1。</translation>
    </message>
    <message>
        <source>%1 is no limit.</source>
        <translation>%1 不是限制项。</translation>
    </message>
    <message>
        <source>Kernels of an H100 cannot wait for those that they launch, so it has no such limit.</source>
        <translation>H100 的核函数不能等待自己启动的核函数，因此没有这项限制。</translation>
    </message>
    <message>
        <source>Remove the call.</source>
        <translation>请删除此调用。</translation>
    </message>
    <message>
        <source>There is only one device, so it has no peer.</source>
        <translation>只有一个设备，因此没有对等设备。</translation>
    </message>
    <message>
        <source>Ask cudaDeviceCanAccessPeer first.</source>
        <translation>请先询问 cudaDeviceCanAccessPeer。</translation>
    </message>
    <message>
        <source>It is not allowed while a stream is being captured.</source>
        <translation>流正在被捕获时不允许此调用。</translation>
    </message>
    <message>
        <source>There is no device %1: the simulator has one, numbered 0.</source>
        <translation>没有设备 %1：模拟器只有一个，编号为 0。</translation>
    </message>
    <message>
        <source>Ask cudaGetDeviceCount how many there are.</source>
        <translation>请用 cudaGetDeviceCount 查询设备数量。</translation>
    </message>
    <message>
        <source>The node is not in this graph.</source>
        <translation>该节点不在此图中。</translation>
    </message>
    <message>
        <source>The graph has that dependency already.</source>
        <translation>图中已有这条依赖。</translation>
    </message>
    <message>
        <source>The graph has no such dependency.</source>
        <translation>图中没有这条依赖。</translation>
    </message>
    <message>
        <source>more than %1 conditions of graphs</source>
        <translation>超过 %1 个图条件</translation>
    </message>
    <message>
        <source>clusters of blocks</source>
        <translation>线程块簇</translation>
    </message>
    <message>
        <source>events that a launch itself records</source>
        <translation>由启动本身记录的事件</translation>
    </message>
    <message>
        <source>%1 is no percentage.</source>
        <translation>%1 不是百分比。</translation>
    </message>
    <message>
        <source>A block asks for %1 bytes of dynamic shared memory, and may have %2.</source>
        <translation>一个线程块要求 %1 字节的动态共享内存，而最多可有 %2。</translation>
    </message>
    <message>
        <source>Use smaller tiles.</source>
        <translation>请使用更小的分块。</translation>
    </message>
    <message>
        <source>Its blocks have no threads.</source>
        <translation>它的线程块没有线程。</translation>
    </message>
    <message>
        <source>A multiprocessor cannot hold %1 blocks of %2 threads.</source>
        <translation>一个多处理器容纳不下 %1 个各有 %2 个线程的线程块。</translation>
    </message>
    <message>
        <source>%1 comes from %2.</source>
        <translation>%1 来自 %2。</translation>
    </message>
    <message>
        <source>Free it with %1.</source>
        <translation>请用 %1 释放它。</translation>
    </message>
    <message>
        <source>pools of other memory than the device&apos;s</source>
        <translation>设备内存以外的内存池</translation>
    </message>
    <message>
        <source>The default pool cannot be destroyed.</source>
        <translation>默认内存池不能销毁。</translation>
    </message>
    <message>
        <source>a pool&apos;s high-water marks</source>
        <translation>内存池的峰值记录</translation>
    </message>
    <message>
        <source>It needs some bytes of the host&apos;s ordinary memory.</source>
        <translation>它需要一些普通的主机内存。</translation>
    </message>
    <message>
        <source>Some of that memory is registered already.</source>
        <translation>其中部分内存已经注册过。</translation>
    </message>
    <message>
        <source>Call cudaHostUnregister first.</source>
        <translation>请先调用 cudaHostUnregister。</translation>
    </message>
    <message>
        <source>The pointer is not one that was given to cudaHostRegister.</source>
        <translation>该指针没有传给过 cudaHostRegister。</translation>
    </message>
    <message>
        <source>The pointer is not to pinned memory.</source>
        <translation>该指针不指向页锁定内存。</translation>
    </message>
    <message>
        <source>Allocate it with cudaHostAlloc, or pin it with cudaHostRegister.</source>
        <translation>请用 cudaHostAlloc 分配，或用 cudaHostRegister 锁定。</translation>
    </message>
    <message>
        <source>The pointer is not to managed memory.</source>
        <translation>该指针不指向托管内存。</translation>
    </message>
    <message>
        <source>Allocate it with cudaMallocManaged.</source>
        <translation>请用 cudaMallocManaged 分配。</translation>
    </message>
    <message>
        <source>The node is of another type.</source>
        <translation>该节点是另一种类型。</translation>
    </message>
    <message>
        <source>a kernel&apos;s arguments given as one buffer</source>
        <translation>以单个缓冲区给出的核函数参数</translation>
    </message>
    <message>
        <source>An element has 1, 2 or 4 bytes, and not %1.</source>
        <translation>一个元素有 1、2 或 4 字节，而不是 %1。</translation>
    </message>
    <message>
        <source>A conditional node of this type cannot have %1 bodies.</source>
        <translation>这种条件节点不能有 %1 个主体。</translation>
    </message>
    <message>
        <source>nodes of type %1</source>
        <translation>类型为 %1 的节点</translation>
    </message>
    <message>
        <source>%1 is no flag of a stream.</source>
        <translation>%1 不是流的标志。</translation>
    </message>
    <message>
        <source>It is given a null pointer.</source>
        <translation>传入的是空指针。</translation>
    </message>
    <message>
        <source>A stream that is being captured waits for an event from outside the capture.</source>
        <translation>正在被捕获的流在等待捕获之外的事件。</translation>
    </message>
    <message>
        <source>It waits for a stream that is being captured, whose work does not run yet.</source>
        <translation>它等待一个正在被捕获的流，而该流的工作尚未运行。</translation>
    </message>
    <message>
        <source>Two events with no work for the card between them give the time of the program&apos;s own code, as measured on this computer.</source>
        <translation>两个事件之间若没有交给显卡的工作，给出的是程序自身代码在本机上实测的时间。</translation>
    </message>
    <message>
        <source>The times between the program&apos;s events are estimates for the %1, in which the host&apos;s code takes no time.</source>
        <translation>程序各事件之间的时间是针对 %1 的估计值，其中主机代码不计时间。</translation>
    </message>
    <message>
        <source>The time between these events is too short, since it leaves out a launch. %1</source>
        <translation>这两个事件之间的时间偏短，因为漏掉了一次启动。%1</translation>
    </message>
    <message>
        <source>Measure this time on a GPU.</source>
        <translation>请在 GPU 上测量这段时间。</translation>
    </message>
    <message>
        <source>One of the events has not been recorded.</source>
        <translation>其中一个事件还没有被记录。</translation>
    </message>
    <message>
        <source>Call cudaEventRecord before and after the work.</source>
        <translation>请在工作前后调用 cudaEventRecord。</translation>
    </message>
    <message>
        <source>One of the events was created with cudaEventDisableTiming.</source>
        <translation>其中一个事件是用 cudaEventDisableTiming 创建的。</translation>
    </message>
    <message>
        <source>Create it with cudaEventCreate.</source>
        <translation>请用 cudaEventCreate 创建它。</translation>
    </message>
    <message>
        <source>The host asks for the time of an event that it has not waited for. On a GPU it may get cudaErrorNotReady and no time.</source>
        <translation>主机查询了一个尚未等待的事件的时间。在 GPU 上可能得到 cudaErrorNotReady，而没有时间。</translation>
    </message>
    <message>
        <source>Call cudaEventSynchronize first.</source>
        <translation>请先调用 cudaEventSynchronize。</translation>
    </message>
    <message>
        <source>The default stream cannot be captured.</source>
        <translation>默认流不能被捕获。</translation>
    </message>
    <message>
        <source>Capture a stream from cudaStreamCreate.</source>
        <translation>请捕获由 cudaStreamCreate 创建的流。</translation>
    </message>
    <message>
        <source>The stream is being captured already.</source>
        <translation>该流已在被捕获。</translation>
    </message>
    <message>
        <source>Call cudaStreamEndCapture first.</source>
        <translation>请先调用 cudaStreamEndCapture。</translation>
    </message>
    <message>
        <source>The stream is not being captured.</source>
        <translation>该流没有在被捕获。</translation>
    </message>
    <message>
        <source>Call cudaStreamBeginCapture first.</source>
        <translation>请先调用 cudaStreamBeginCapture。</translation>
    </message>
    <message>
        <source>The capture began in another stream.</source>
        <translation>捕获是在另一个流中开始的。</translation>
    </message>
    <message>
        <source>End it there.</source>
        <translation>请在那个流中结束。</translation>
    </message>
    <message>
        <source>%1 has joined the capture, and has not been waited for.</source>
        <translation>%1 加入了捕获，却没有被等待。</translation>
    </message>
    <message>
        <source>Record an event in it, and let the capturing stream wait for that with cudaStreamWaitEvent.</source>
        <translation>请在其中记录一个事件，并让发起捕获的流用 cudaStreamWaitEvent 等待它。</translation>
    </message>
    <message>
        <source>It is given the address %1, where the host has no memory.</source>
        <translation>传入的地址 %1 处没有主机内存。</translation>
    </message>
    <message>
        <source>Pass the address of a variable, as in cudaMalloc(&amp;pointer, bytes).</source>
        <translation>请传入变量的地址，例如 cudaMalloc(&amp;pointer, bytes)。</translation>
    </message>
    <message>
        <source>Move the call before cudaStreamBeginCapture, or after cudaStreamEndCapture.</source>
        <translation>请把此调用移到 cudaStreamBeginCapture 之前或 cudaStreamEndCapture 之后。</translation>
    </message>
    <message>
        <source>It is given an address in %1, which is device memory, for something that the host reads or sets.</source>
        <translation>传入的地址位于设备内存 %1 中，而它要由主机读取或设置。</translation>
    </message>
    <message>
        <source>Use a variable of the host&apos;s, and copy it with cudaMemcpy.</source>
        <translation>请使用主机变量，再用 cudaMemcpy 复制。</translation>
    </message>
    <message>
        <source>names longer than %1</source>
        <translation>长于 %1 的名称</translation>
    </message>
    <message>
        <source>A list of %1 items is too long.</source>
        <translation>含 %1 项的列表太长。</translation>
    </message>
    <message>
        <source>The source</source>
        <translation>源</translation>
    </message>
    <message>
        <source>The destination</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Sizes are in bytes, and %1 allocates only %2: multiply by the sizeof of an element.</source>
        <translation>大小以字节计，而%1只分配了 %2：请乘以元素的 sizeof。</translation>
    </message>
    <message>
        <source>Make the variable larger, or the size or the offset smaller.</source>
        <translation>请加大变量，或减小大小或偏移量。</translation>
    </message>
    <message>
        <source>Make the size agree with that of the allocation, at %1. Both are in bytes.</source>
        <translation>请让大小与%1的分配一致。两者都以字节计。</translation>
    </message>
    <message>
        <source>Free the memory only after its last use.</source>
        <translation>请在最后一次使用之后再释放内存。</translation>
    </message>
    <message>
        <source>%1 uses %2 after it was freed.</source>
        <translation>%1 在 %2 被释放之后使用了它。</translation>
    </message>
    <message>
        <source>%1 is a null pointer.</source>
        <translation>%1是空指针。</translation>
    </message>
    <message>
        <source>Allocate it first, and check that the allocation succeeds. A function that allocates for its caller needs the address of the caller&apos;s pointer.</source>
        <translation>请先分配，并检查分配是否成功。替调用者分配内存的函数需要调用者指针的地址。</translation>
    </message>
    <message>
        <source>%1 has a pitch of %2 bytes, for rows of %3 bytes.</source>
        <translation>%1的行跨距为 %2 字节，而每行有 %3 字节。</translation>
    </message>
    <message>
        <source>The width and both pitches are in bytes. For the device use the pitch that the allocation gave, and for the host the length of a row.</source>
        <translation>宽度和两个行跨距都以字节计。设备一侧请用分配时得到的行跨距，主机一侧请用一行的长度。</translation>
    </message>
    <message>
        <source>%1 has fewer rows in a slice than the extent&apos;s %2.</source>
        <translation>%1每层的行数少于范围中的 %2 行。</translation>
    </message>
    <message>
        <source>Give make_cudaPitchedPtr the height of a slice as its last argument.</source>
        <translation>请把一层的高度作为 make_cudaPitchedPtr 的最后一个参数。</translation>
    </message>
    <message>
        <source>%1, %2, is in no memory that the host allocated.</source>
        <translation>%1（%2）不在主机分配的任何内存中。</translation>
    </message>
    <message>
        <source>Set the pointer with cudaMalloc first. What a kernel got from malloc or new, only a kernel can copy.</source>
        <translation>请先用 cudaMalloc 设置指针。核函数用 malloc 或 new 得到的内存只能由核函数复制。</translation>
    </message>
    <message>
        <source>It reaches from byte %1 to byte %2 of %3, which has %4.</source>
        <translation>它访问 %3 的第 %1 到第 %2 字节，而它只有 %4 字节。</translation>
    </message>
    <message>
        <source>%1 is the variable %2, whose address on the device the host does not have.</source>
        <translation>%1是变量 %2，主机没有它在设备上的地址。</translation>
    </message>
    <message>
        <source>Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or get the address with cudaGetSymbolAddress.</source>
        <translation>请使用 cudaMemcpyToSymbol 或 cudaMemcpyFromSymbol，或用 cudaGetSymbolAddress 取得地址。</translation>
    </message>
    <message>
        <source>%1 should be device memory, but is the host&apos;s.</source>
        <translation>%1应当是设备内存，却是主机内存。</translation>
    </message>
    <message>
        <source>%1, at %2, does not have %3 bytes of host memory that may be used so. On a GPU the program would crash here.</source>
        <translation>%1（位于 %2）没有 %3 字节可如此使用的主机内存。在 GPU 上程序会在这里崩溃。</translation>
    </message>
    <message>
        <source>Check that the host&apos;s pointer is set, and that its array is as long as the copy, which counts bytes.</source>
        <translation>请检查主机指针已设置，且其数组不短于复制的字节数。</translation>
    </message>
    <message>
        <source>%1 is no direction.</source>
        <translation>%1 不是方向。</translation>
    </message>
    <message>
        <source>The arguments are the destination, the source, the size in bytes and the direction.</source>
        <translation>参数依次是目标、源、字节数和方向。</translation>
    </message>
    <message>
        <source>The destination comes first, and then the source: swap them, or make the direction %1.</source>
        <translation>目标在前，源在后：请交换它们，或把方向改为 %1。</translation>
    </message>
    <message>
        <source>Pass the pointer that cudaMalloc set, with no &amp; before it.</source>
        <translation>请传入 cudaMalloc 设置的指针，前面不加 &amp;。</translation>
    </message>
    <message>
        <source>Pass the pointer that cudaMalloc set, with no &amp; before it. For the host&apos;s memory, use memset.</source>
        <translation>请传入 cudaMalloc 设置的指针，前面不加 &amp;。主机内存请用 memset。</translation>
    </message>
    <message>
        <source>Only %1 of the %2 bytes of %3 are copied to the host.</source>
        <translation>%3 的 %2 字节中只有 %1 字节被复制到主机。</translation>
    </message>
    <message>
        <source>A copy counts bytes: multiply the number of elements by their sizeof.</source>
        <translation>复制以字节计：请把元素个数乘以其 sizeof。</translation>
    </message>
    <message>
        <source>Nothing has written the %1 bytes of %2 that are copied to the host.</source>
        <translation>复制到主机的 %2 的 %1 字节从未被写入。</translation>
    </message>
    <message>
        <source>Check that this is the buffer that the kernel writes, and that the kernel has run.</source>
        <translation>请检查这是核函数写入的缓冲区，且核函数已经运行。</translation>
    </message>
    <message>
        <source>Nothing has written the last %1 of the %2 bytes of %3 that are copied to the host.</source>
        <translation>复制到主机的 %3 的 %2 字节中，最后 %1 字节从未被写入。</translation>
    </message>
    <message>
        <source>If they are results, let the launch of %1 cover them: round its number of blocks up.</source>
        <translation>如果它们是结果，请让 %1 的启动覆盖它们：把线程块数向上取整。</translation>
    </message>
    <message>
        <source>The simulator does not support %1.</source>
        <translation>模拟器不支持 %1。</translation>
    </message>
    <message>
        <source>Run the program on a GPU, or do without it.</source>
        <translation>请在 GPU 上运行程序，或不使用它。</translation>
    </message>
    <message>
        <source>more than %1 of PTX in one file</source>
        <translation>一个文件中超过 %1 的 PTX</translation>
    </message>
    <message>
        <source>more than %1 of PTX in one link</source>
        <translation>一次链接中超过 %1 的 PTX</translation>
    </message>
    <message>
        <source>%1%2 is not launched, and the status is %3. %4</source>
        <translation>%1%2 没有启动，状态为 %3。%4</translation>
    </message>
    <message>
        <source>%1 fails with %2. %3</source>
        <translation>%1 失败，状态为 %2。%3</translation>
    </message>
    <message>
        <source>A stream&apos;s callback may not call CUDA.</source>
        <translation>流的回调不能调用 CUDA。</translation>
    </message>
    <message>
        <source>Let the callback tell another thread to make the call.</source>
        <translation>请让回调通知另一个线程来调用。</translation>
    </message>
    <message>
        <source>The simulator has run out of memory.</source>
        <translation>模拟器的内存已用尽。</translation>
    </message>
    <message>
        <source>Make the problem smaller.</source>
        <translation>请缩小问题规模。</translation>
    </message>
    <message>
        <source>The graph&apos;s %1, from %2, fails. %3</source>
        <translation>图中来自%2的 %1 失败。%3</translation>
    </message>
    <message>
        <source>What the graph&apos;s last launch allocated, %1, has not been freed.</source>
        <translation>图上一次启动分配的 %1 还没有释放。</translation>
    </message>
    <message>
        <source>Free it first, or instantiate the graph with cudaGraphInstantiateFlagAutoFreeOnLaunch.</source>
        <translation>请先释放它，或用 cudaGraphInstantiateFlagAutoFreeOnLaunch 实例化该图。</translation>
    </message>
    <message>
        <source>The graph&apos;s dependencies form a cycle.</source>
        <translation>图的依赖构成了环。</translation>
    </message>
    <message>
        <source>Remove one of them.</source>
        <translation>请删除其中一条。</translation>
    </message>
    <message>
        <source>graphs within graphs, more than %1 deep</source>
        <translation>嵌套超过 %1 层的图</translation>
    </message>
    <message>
        <source>The simulator holds at most %1 nodes of graphs.</source>
        <translation>模拟器最多容纳 %1 个图节点。</translation>
    </message>
    <message>
        <source>Destroy those that are no longer needed.</source>
        <translation>请销毁不再需要的那些。</translation>
    </message>
    <message>
        <source>A node that it depends on is not in this graph.</source>
        <translation>它依赖的某个节点不在此图中。</translation>
    </message>
    <message>
        <source>Check the list of dependencies and its length.</source>
        <translation>请检查依赖列表及其长度。</translation>
    </message>
    <message>
        <source>The simulator holds at most %1 of %2.</source>
        <translation>模拟器最多容纳 %1 个 %2。</translation>
    </message>
    <message>
        <source>Copy it to or from an array of the host&apos;s with cudaMemcpy, or allocate it with cudaMallocManaged, which both sides can use. Only cudaFree may free it.</source>
        <translation>请用 cudaMemcpy 在它与主机数组之间复制，或用两边都能使用的 cudaMallocManaged 分配。只有 cudaFree 能释放它。</translation>
    </message>
    <message>
        <source>The host accesses device memory, which only kernels and copies can reach.</source>
        <translation>主机访问了设备内存，而只有核函数和复制才能访问它。</translation>
    </message>
    <message>
        <source>The host accesses %1, a variable that only kernels and copies can reach.</source>
        <translation>主机访问了变量 %1，而只有核函数和复制才能访问它。</translation>
    </message>
    <message>
        <source>The host accesses %1, which %2 allocated on the device. Only kernels and copies can reach that memory.</source>
        <translation>主机访问了 %1，它是%2在设备上分配的。只有核函数和复制才能访问那块内存。</translation>
    </message>
    <message>
        <source>The host accesses byte %1 of %2, which has %3 bytes.</source>
        <translation>主机访问了 %2 的第 %1 字节，而它只有 %3 字节。</translation>
    </message>
    <message>
        <source>Check the index, and the size that %1 allocates, which is in bytes. Only cudaFree or cudaFreeHost may free it.</source>
        <translation>请检查下标，以及%1分配的字节数。只有 cudaFree 或 cudaFreeHost 能释放它。</translation>
    </message>
    <message>
        <source>The host accesses %1, which %2 has freed.</source>
        <translation>主机访问了 %1，而%2已将它释放。</translation>
    </message>
    <message>
        <source>The program crashed with %1: the host used a null pointer.</source>
        <translation>程序因 %1 崩溃：主机使用了空指针。</translation>
    </message>
    <message>
        <source>Set the pointer before using it, and check that malloc, fopen and their like succeeded.</source>
        <translation>请先设置指针再使用，并检查 malloc、fopen 等是否成功。</translation>
    </message>
    <message>
        <source>The program crashed with %1: the host&apos;s stack overflowed, or an array on it was overrun.</source>
        <translation>程序因 %1 崩溃：主机的栈溢出，或栈上的数组越界。</translation>
    </message>
    <message>
        <source>Allocate large arrays with malloc or std::vector, since the stack holds about 8 MiB, and check that recursion ends.</source>
        <translation>栈只有约 8 MiB，大数组请用 malloc 或 std::vector 分配，并检查递归能否结束。</translation>
    </message>
    <message>
        <source>Check the host&apos;s pointers and indices.</source>
        <translation>请检查主机的指针和下标。</translation>
    </message>
    <message>
        <source>Check for a division of whole numbers by zero.</source>
        <translation>请检查是否有整数除以零。</translation>
    </message>
    <message>
        <source>Its standard error has the cause: a failed assert, an exception that nothing caught, or damage to the heap from an overrun or a wrong free.</source>
        <translation>原因见其标准错误：assert 失败、异常未被捕获，或越界、错误的 free 破坏了堆。</translation>
    </message>
    <message>
        <source>Check that each function that has a result returns one.</source>
        <translation>请检查每个有返回值的函数都返回了值。</translation>
    </message>
    <message>
        <source>The program crashed with %1.</source>
        <translation>程序因 %1 崩溃。</translation>
    </message>
    <message>
        <source>more than %1 kernels and variables</source>
        <translation>超过 %1 个核函数和变量</translation>
    </message>
    <message>
        <source>Its device code was not compiled for the simulator.</source>
        <translation>它的设备代码不是为模拟器编译的。</translation>
    </message>
    <message>
        <source>Build every file that has kernels with warpglass-cli build.</source>
        <translation>请用 warpglass-cli build 构建每个含核函数的文件。</translation>
    </message>
    <message>
        <source>The device code has no kernel %1.</source>
        <translation>设备代码中没有核函数 %1。</translation>
    </message>
    <message>
        <source>Make sure that no #if __CUDA_ARCH__ hides it.</source>
        <translation>请确认没有 #if __CUDA_ARCH__ 把它隐藏。</translation>
    </message>
    <message>
        <source>The function that it is given is no kernel.</source>
        <translation>传入的函数不是核函数。</translation>
    </message>
    <message>
        <source>Pass a __global__ function.</source>
        <translation>请传入 __global__ 函数。</translation>
    </message>
    <message>
        <source>The symbol is no __device__ or __constant__ variable.</source>
        <translation>该符号不是 __device__ 或 __constant__ 变量。</translation>
    </message>
    <message>
        <source>Pass the variable itself, with no &amp; and no quotes. For memory from cudaMalloc, use cudaMemcpy.</source>
        <translation>请传入变量本身，不加 &amp; 或引号。cudaMalloc 得到的内存请用 cudaMemcpy。</translation>
    </message>
    <message>
        <source>The cause is that %1 allocates %2 bytes for %2 elements: multiply by their sizeof, there and in the copies.</source>
        <translation>原因是%1为 %2 个元素只分配了 %2 字节：请在那里和复制中乘以元素的 sizeof。</translation>
    </message>
    <message>
        <source>The cause is that %1 allocates %2 bytes for %2 elements of %3: multiply by sizeof(%3), there and in the copies.</source>
        <translation>原因是%1为 %2 个 %3 元素只分配了 %2 字节：请在那里和复制中乘以 sizeof(%3)。</translation>
    </message>
    <message>
        <source>The launch passes %1, which is the size of %2 in bytes. Pass the number of its elements.</source>
        <translation>启动时传入的 %1 是 %2 的字节数。请传入它的元素个数。</translation>
    </message>
    <message>
        <source>%1 Or else allocate more than the %2 bytes that %3 does.</source>
        <translation>%1 或者，分配得比%3的 %2 字节更多。</translation>
    </message>
    <message>
        <source>%1, at %2, does not clear %3. Set it first with cudaMemset or cudaMemcpy, or have a kernel write each element that is read.</source>
        <translation>%2的 %1 不会清零 %3。请先用 cudaMemset 或 cudaMemcpy 设置它，或让核函数写入每个要读取的元素。</translation>
    </message>
    <message>
        <source>The cause is that %1 sets only %2 of the %3 bytes of %4: multiply by the sizeof of an element.</source>
        <translation>原因是%1只设置了 %4 的 %3 字节中的 %2 字节：请乘以元素的 sizeof。</translation>
    </message>
    <message>
        <source>Set all that is read: %1 sets only %2 of the %3 bytes of %4.</source>
        <translation>请设置所有要读取的内容：%1只设置了 %4 的 %3 字节中的 %2 字节。</translation>
    </message>
    <message>
        <source>In a library&apos;s code, within %1: %2</source>
        <translation>在库的代码中（%1 内）：%2</translation>
    </message>
    <message>
        <source>The launch at %1 is given %2, which %3 has freed. Free it only after its last use.</source>
        <translation>%1的启动得到了 %2，而%3已将它释放。请在最后一次使用之后才释放。</translation>
    </message>
    <message>
        <source>Argument %1 of the launch at %2 is a null pointer. Allocate it first, and check that the allocation succeeds.</source>
        <translation>%2的启动的第 %1 个参数是空指针。请先分配，并检查分配是否成功。</translation>
    </message>
    <message>
        <source>Argument %1 of the launch at %2 points to host memory, which a kernel cannot reach. %3</source>
        <translation>%2的启动的第 %1 个参数指向主机内存，核函数无法访问。%3</translation>
    </message>
    <message>
        <source>Argument %1 of the launch at %2 holds a pointer to host memory, which a kernel cannot reach. %3</source>
        <translation>%2的启动的第 %1 个参数含有指向主机内存的指针，核函数无法访问。%3</translation>
    </message>
    <message>
        <source>The host does not have the address of %1 on the device. Use the variable in the kernel itself, or pass what cudaGetSymbolAddress gives.</source>
        <translation>主机没有 %1 在设备上的地址。请在核函数中直接使用该变量，或传入 cudaGetSymbolAddress 给出的地址。</translation>
    </message>
    <message>
        <source>Pass memory from cudaMalloc, and copy the data there with cudaMemcpy. Or allocate it with cudaMallocManaged, which both sides can use.</source>
        <translation>请传入 cudaMalloc 得到的内存，并用 cudaMemcpy 把数据复制过去；或用两边都能使用的 cudaMallocManaged 分配。</translation>
    </message>
    <message>
        <source>%1 A pointer that was copied within a struct or an array still points to the host&apos;s memory.</source>
        <translation>%1 随结构体或数组复制过去的指针仍然指向主机内存。</translation>
    </message>
    <message>
        <source>%1 reaches memory by a pointer that could not be followed, so it was not searched.</source>
        <translation>%1 通过无法追踪的指针访问内存，因此没有检查它。</translation>
    </message>
    <message>
        <source>The buffers of %1 are shown as words. %2</source>
        <translation>%1 的缓冲区按字显示。%2</translation>
    </message>
    <message>
        <source>The debug build of %1 runs far longer than the optimised one, from which the compiler has removed work that has no effect.</source>
        <translation>%1 的调试版本比优化版本运行得久得多，因为编译器从优化版本中删去了没有效果的计算。</translation>
    </message>
    <message>
        <source>Races and unset values were not looked for.</source>
        <translation>未查找竞争和未赋值的值。</translation>
    </message>
    <message>
        <source>Races and unset values were looked for in only %1 of %2 blocks.</source>
        <translation>只在 %2 个线程块中的 %1 个里查找了竞争和未赋值的值。</translation>
    </message>
    <message>
        <source>To search them all, set Inspect to all (--inspect all).</source>
        <translation>要全部查找，请把“检查”设为 all（--inspect all）。</translation>
    </message>
    <message>
        <source>The run was stopped.</source>
        <translation>运行已被停止。</translation>
    </message>
    <message>
        <source>Of the %1 launches that repeat an earlier kernel and shape, %2 were searched for races and unset values too. All had their bounds checked.</source>
        <translation>在核函数和形状与先前相同的 %1 次启动中，有 %2 次也检查了竞争和未设置的值。所有启动都检查了越界。</translation>
    </message>
    <message>
        <source>Of the %1 launches, %2 had the code, arguments and data of an earlier one, and reused its result.</source>
        <translation>在 %1 次启动中，有 %2 次的代码、参数和数据与之前某次相同，因此复用了其结果。</translation>
    </message>
    <message>
        <source>%1 reads the clock, which counts the simulator&apos;s instructions here. If it waits for a time to pass, its estimate is wrong.</source>
        <translation>%1 读取了时钟，而这里的时钟计的是模拟器的指令数。如果它在等待一段时间过去，其估计值就不对。</translation>
    </message>
    <message>
        <source>%1 could not be estimated. %2</source>
        <translation>无法估计 %1。%2</translation>
    </message>
    <message>
        <source>It did not run to its end.</source>
        <translation>它没有运行到结束。</translation>
    </message>
    <message>
        <source>Only a program&apos;s first %1 kernels are.</source>
        <translation>只估计程序的前 %1 个核函数。</translation>
    </message>
    <message>
        <source>The memory that it reaches could not be copied for a sample.</source>
        <translation>无法复制它所访问的内存以供抽样。</translation>
    </message>
    <message>
        <source>Times are estimated. Those that the program takes from the host&apos;s clocks are not: they include the simulation, and say nothing about a GPU.</source>
        <translation>时间均为估计值。程序从主机时钟读取的时间则不是：它们包含模拟耗时，与 GPU 无关。</translation>
    </message>
    <message>
        <source>The program has no estimate as a whole, and later times leave a launch out. %1</source>
        <translation>程序没有整体估计值，之后的时间也漏掉了一次启动。%1</translation>
    </message>
    <message>
        <source>Of the %1 estimated launches, %2 were not sampled themselves. Each has the time of the nearest launch of its kernel that was, scaled by their instructions.</source>
        <translation>在 %1 次已估计的启动中，有 %2 次本身未被抽样。它们各自取同一核函数最接近的已抽样启动的时间，并按指令数缩放。</translation>
    </message>
    <message>
        <source>The estimates take managed memory to be on the card already. Moving its pages there takes more.</source>
        <translation>估计值假定托管内存已在显卡上。把它的页面迁移过去还需要更多时间。</translation>
    </message>
    <message>
        <source>Its grid has no blocks.</source>
        <translation>它的网格没有线程块。</translation>
    </message>
    <message>
        <source>Round the number of blocks up, as in (n + threads - 1) / threads, and launch nothing if n is 0.</source>
        <translation>请把线程块数向上取整，例如 (n + threads - 1) / threads；n 为 0 时不要启动。</translation>
    </message>
    <message>
        <source>Give a block at least one thread along each axis.</source>
        <translation>线程块的每个轴至少要有一个线程。</translation>
    </message>
    <message>
        <source>A block has %1 threads, and may have %2.</source>
        <translation>一个线程块有 %1 个线程，而最多可有 %2 个。</translation>
    </message>
    <message>
        <source>Use more blocks of fewer threads. The grid comes first between &lt;&lt;&lt; and &gt;&gt;&gt;, and then the block.</source>
        <translation>请使用更多、更小的线程块。&lt;&lt;&lt; 和 &gt;&gt;&gt; 之间先写网格，再写线程块。</translation>
    </message>
    <message>
        <source>A block has %1 threads along %2, and may have %3.</source>
        <translation>线程块沿 %2 有 %1 个线程，而最多可有 %3 个。</translation>
    </message>
    <message>
        <source>Put the long side along x.</source>
        <translation>请把长边放在 x 方向。</translation>
    </message>
    <message>
        <source>The grid has %1 blocks along %2, and may have %3.</source>
        <translation>网格沿 %2 有 %1 个线程块，而最多可有 %3 个。</translation>
    </message>
    <message>
        <source>Use less, or allow up to %1 with cudaFuncSetAttribute and cudaFuncAttributeMaxDynamicSharedMemorySize.</source>
        <translation>请少用一些，或用 cudaFuncSetAttribute 和 cudaFuncAttributeMaxDynamicSharedMemorySize 放宽到至多 %1。</translation>
    </message>
    <message>
        <source>A block has %1 threads, but at %2 registers each it may have only %3.</source>
        <translation>一个线程块有 %1 个线程，但每个线程用 %2 个寄存器时最多只能有 %3 个。</translation>
    </message>
    <message>
        <source>A block has %1 threads, but the kernel&apos;s __launch_bounds__ allow %2.</source>
        <translation>线程块有 %1 个线程，而核函数的 __launch_bounds__ 只允许 %2 个。</translation>
    </message>
    <message>
        <source>Use more blocks of fewer threads.</source>
        <translation>请使用更多、更小的线程块。</translation>
    </message>
    <message>
        <source>All blocks of a cooperative launch run at once. It has %1, and the device holds %2.</source>
        <translation>协作启动的所有线程块同时运行。它有 %1 个，而设备只能容纳 %2 个。</translation>
    </message>
    <message>
        <source>Size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor, and let each thread loop over the data.</source>
        <translation>请用 cudaOccupancyMaxActiveBlocksPerMultiprocessor 确定网格大小，并让每个线程循环处理数据。</translation>
    </message>
    <message>
        <source>%1 reaches the registered memory %2 by a pointer that the simulator did not see.</source>
        <translation>%1 通过模拟器没有看到的指针访问了已注册的内存 %2。</translation>
    </message>
    <message>
        <source>Get the pointer with cudaHostGetDevicePointer.</source>
        <translation>请用 cudaHostGetDevicePointer 取得指针。</translation>
    </message>
    <message>
        <source>Some of what kernels printed was dropped: a launch may print %1, and all launches %2 before the host waits.</source>
        <translation>核函数打印的部分内容被丢弃：一次启动最多打印 %1，主机等待之前所有启动合计最多 %2。</translation>
    </message>
    <message>
        <source>Pass the address of a variable of the host&apos;s. Or else call cublasSetPointerMode with CUBLAS_POINTER_MODE_DEVICE first.</source>
        <translation>请传入主机变量的地址。或者先用 CUBLAS_POINTER_MODE_DEVICE 调用 cublasSetPointerMode。</translation>
    </message>
    <message>
        <source>The simulator cannot compute this call of %1. %2</source>
        <translation>模拟器无法计算对 %1 的这次调用。%2</translation>
    </message>
    <message>
        <source>Change the call&apos;s arguments, and check the status that it returns.</source>
        <translation>请修改调用的参数，并检查它返回的状态。</translation>
    </message>
    <message>
        <source>%1 is given a null pointer for %2.</source>
        <translation>传给 %1 的 %2 是空指针。</translation>
    </message>
    <message>
        <source>%1 is given %2 for %3, which is not the device&apos;s memory.</source>
        <translation>传给 %1 的 %3 是 %2，这不是设备内存。</translation>
    </message>
    <message>
        <source>%1 takes %2 as %3, and so reaches from byte %4 to byte %5 of %6, which has %7.</source>
        <translation>%1 把 %2 当作 %3，因此从 %6 的第 %4 字节访问到第 %5 字节，而它只有 %7 字节。</translation>
    </message>
    <message>
        <source>Make the call&apos;s sizes and steps agree with the allocation, at %1, whose size is in bytes.</source>
        <translation>请让调用的尺寸和步长与 %1 处的分配一致；分配的大小以字节计。</translation>
    </message>
    <message>
        <source>%1 is given an address for %2 that is no multiple of its elements&apos; %3 bytes.</source>
        <translation>传给 %1 的 %2 的地址不是其元素大小 %3 字节的倍数。</translation>
    </message>
    <message>
        <source>Add offsets to a pointer of the elements&apos; own type.</source>
        <translation>请在元素本身类型的指针上加偏移。</translation>
    </message>
    <message>
        <source>%1 reads %2 as its %3, but nothing has set its byte %4.</source>
        <translation>%1 把 %2 当作 %3 读取，但它的第 %4 字节从未被设置。</translation>
    </message>
    <message>
        <source>The call adds to what is there. Set it first with cudaMemset or cudaMemcpy, or where there is a beta, make that 0.</source>
        <translation>这次调用会在原有的值上累加。请先用 cudaMemset 或 cudaMemcpy 设置它；如果有 beta，也可以把它设为 0。</translation>
    </message>
    <message>
        <source>Set all that the call reads first, with cudaMemcpy or a kernel. Sizes are in bytes.</source>
        <translation>请先用 cudaMemcpy 或核函数设置这次调用要读取的全部内容。大小以字节计。</translation>
    </message>
    <message>
        <source>Library calls were computed on the CPU, so they have no launches of their own. Their times are the least that the card&apos;s rates allow.</source>
        <translation>库调用是在 CPU 上计算的，因此没有自己的启动。其时间取显卡速率所允许的最小值。</translation>
    </message>
    <message>
        <source>The host has no memory left for %1 more.</source>
        <translation>主机没有内存再分配 %1。</translation>
    </message>
    <message>
        <source>No memory could be shared with the program (%1).</source>
        <translation>无法与程序共享内存（%1）。</translation>
    </message>
    <message>
        <source>The simulator holds at most %1 allocations.</source>
        <translation>模拟器最多容纳 %1 块分配的内存。</translation>
    </message>
    <message>
        <source>Free what is no longer needed, or allocate fewer and larger buffers.</source>
        <translation>请释放不再需要的内存，或分配更少、更大的缓冲区。</translation>
    </message>
    <message>
        <source>It asks for %1, and the simulated device has %2 free of %3.</source>
        <translation>它要求 %1，而模拟设备的 %3 中只有 %2 空闲。</translation>
    </message>
    <message>
        <source>Check the size for a negative or unset number, free what is no longer needed, or make the problem smaller.</source>
        <translation>请检查大小是否为负数或未设置，释放不再需要的内存，或缩小问题规模。</translation>
    </message>
    <message>
        <source>There are no addresses left for managed and pinned memory.</source>
        <translation>托管内存和页锁定内存的地址已用尽。</translation>
    </message>
    <message>
        <source>Lift any limit on the program&apos;s address space, such as ulimit -v.</source>
        <translation>请取消对程序地址空间的限制，例如 ulimit -v。</translation>
    </message>
    <message>
        <source>The graph&apos;s address has been used again.</source>
        <translation>图的地址已被重新使用。</translation>
    </message>
    <message>
        <source>%1 (%2, default stream)</source>
        <translation>%1（%2，默认流）</translation>
    </message>
    <message>
        <source>%1 (%2, %3)</source>
        <translation>%1（%2，%3）</translation>
    </message>
    <message>
        <source>%1 reads byte %2 of %3, which %4 writes, and nothing makes it wait for that.</source>
        <translation>%1 读取 %3 的第 %2 字节，而 %4 写入它，两者之间没有等待。</translation>
    </message>
    <message>
        <source>%1 writes byte %2 of %3, which %4 writes too, and nothing makes it wait for that.</source>
        <translation>%1 写入 %3 的第 %2 字节，而 %4 也写入它，两者之间没有等待。</translation>
    </message>
    <message>
        <source>%1 writes byte %2 of %3, which %4 reads, and nothing makes it wait for that.</source>
        <translation>%1 写入 %3 的第 %2 字节，而 %4 读取它，两者之间没有等待。</translation>
    </message>
    <message>
        <source>Make the graph&apos;s later node depend on the earlier one.</source>
        <translation>请让图中靠后的节点依赖靠前的节点。</translation>
    </message>
    <message>
        <source>Put both in one stream, or call cudaEventRecord after the first and cudaStreamWaitEvent before the second. The order of issue does not order streams.</source>
        <translation>请把两者放在同一个流中，或在前者之后调用 cudaEventRecord、在后者之前调用 cudaStreamWaitEvent。发出的先后并不决定流之间的顺序。</translation>
    </message>
    <message>
        <source>The host reads byte %1 of %2, which %3 may not have written yet.</source>
        <translation>主机读取 %2 的第 %1 字节，而 %3 可能还没有写入它。</translation>
    </message>
    <message>
        <source>The host writes byte %1 of %2, which %3 may still be writing.</source>
        <translation>主机写入 %2 的第 %1 字节，而 %3 可能仍在写入它。</translation>
    </message>
    <message>
        <source>The host writes byte %1 of %2, which %3 may not have read yet.</source>
        <translation>主机写入 %2 的第 %1 字节，而 %3 可能还没有读取它。</translation>
    </message>
    <message>
        <source>Launches and asynchronous copies return before their work is done. Wait for it first, with cudaDeviceSynchronize or cudaStreamSynchronize.</source>
        <translation>启动和异步复制在工作完成之前就会返回。请先用 cudaDeviceSynchronize 或 cudaStreamSynchronize 等待。</translation>
    </message>
    <message>
        <source>The program has damaged its link to the simulator.</source>
        <translation>程序破坏了它与模拟器的连接。</translation>
    </message>
    <message>
        <source>Check its host code for writes through stray pointers, and to descriptors that it did not open.</source>
        <translation>请检查主机代码是否通过野指针写入，或写入了不是它打开的描述符。</translation>
    </message>
    <message>
        <source>The program has loaded the library of another version of Warpglass.</source>
        <translation>程序加载了另一个版本的 Warpglass 的库。</translation>
    </message>
    <message>
        <source>Build it again.</source>
        <translation>请重新构建。</translation>
    </message>
    <message>
        <source>More than %1 of the host&apos;s threads use CUDA at once.</source>
        <translation>同时使用 CUDA 的主机线程超过 %1 个。</translation>
    </message>
    <message>
        <source>Use fewer threads.</source>
        <translation>请减少线程数。</translation>
    </message>
    <message>
        <source>No socket could be made for the program (%1).</source>
        <translation>无法为程序创建套接字（%1）。</translation>
    </message>
    <message>
        <source>Only the first %1 errors and as much advice are listed.</source>
        <translation>只列出前 %1 个错误和同样数量的建议。</translation>
    </message>
    <message>
        <source>an unknown line</source>
        <translation>未知的行</translation>
    </message>
    <message>
        <source>line %1 of %2</source>
        <translation>%2 的第 %1 行</translation>
    </message>
    <message>
        <source>It uses the default stream, which would have to wait for %1 while that is being captured.</source>
        <translation>它使用默认流，而默认流必须等待正在被捕获的 %1。</translation>
    </message>
    <message>
        <source>The program was still running after %1 seconds of its own, and was ended.</source>
        <translation>程序自身运行 %1 秒后仍未结束，已被终止。</translation>
    </message>
    <message>
        <source>Look for a loop that never ends, or a wait that nothing answers. If it only needs longer, raise the timeout.</source>
        <translation>请查找永不结束的循环，或得不到回应的等待。如果它只是需要更长时间，请增大超时。</translation>
    </message>
    <message>
        <source>The whole run took more than %1 seconds, and was ended.</source>
        <translation>整个运行超过了 %1 秒，已被终止。</translation>
    </message>
    <message>
        <source>Give the program a smaller problem or fewer repeats, or raise --time-limit.</source>
        <translation>请给程序更小的问题或更少的重复次数，或增大 --time-limit。</translation>
    </message>
    <message>
        <source>The program took more than %1 of the host&apos;s memory, and was ended.</source>
        <translation>程序占用的主机内存超过 %1，已被终止。</translation>
    </message>
    <message>
        <source>Look for a loop that allocates and never frees, or give it a smaller problem.</source>
        <translation>请查找只分配不释放的循环，或给它更小的问题。</translation>
    </message>
    <message>
        <source>The program had more than %1 processes or %2 threads at once, and was ended.</source>
        <translation>程序同时拥有超过 %1 个进程或 %2 个线程，已被终止。</translation>
    </message>
    <message>
        <source>Look for a fork in a loop, or a child that goes on into its parent&apos;s code.</source>
        <translation>请查找循环中的 fork，或继续执行父进程代码的子进程。</translation>
    </message>
    <message>
        <source>The program printed more than %1, and was ended. The first %2 of each stream is kept.</source>
        <translation>程序的输出超过 %1，已被终止。每个流保留了最前面的 %2。</translation>
    </message>
    <message>
        <source>Look for a loop that prints without end. Write large results to a file.</source>
        <translation>请查找不停打印的循环。大量结果请写入文件。</translation>
    </message>
    <message>
        <source>Cannot read line %1 of the PTX: %2</source>
        <translation>无法读取 PTX 的第 %1 行：%2</translation>
    </message>
    <message>
        <source>the text ends too early.</source>
        <translation>文本意外结束。</translation>
    </message>
    <message>
        <source>“%1” is out of place.</source>
        <translation>“%1”不应出现在这里。</translation>
    </message>
    <message>
        <source>Waiting for the engine: %1</source>
        <translation>正在等待引擎：%1</translation>
    </message>
    <message>
        <source>%1 Its last words: %2</source>
        <translation>%1 它最后的输出：%2</translation>
    </message>
    <message>
        <source>Nothing came from it for %1.</source>
        <translation>它已有 %1 没有响应。</translation>
    </message>
    <message>
        <source>The command alters what the engine writes. Leave out options that add a terminal or labels, such as -t for ssh and --pty or --label for srun.</source>
        <translation>这条命令改动了引擎的输出。请去掉会添加终端或标签的选项，例如 ssh 的 -t，以及 srun 的 --pty 或 --label。</translation>
    </message>
    <message>
        <source>It is Warpglass %1, and this is %2. Install the same version on both sides.</source>
        <translation>对方是 Warpglass %1，而本机是 %2。请在两端安装相同的版本。</translation>
    </message>
    <message>
        <source>The process that ran the kernel is gone. %1</source>
        <translation>运行核函数的进程已退出。%1</translation>
    </message>
    <message>
        <source>Run again, which starts a new process. On the simulator, a faulty access is named with its line.</source>
        <translation>再次运行会启动一个新进程。在模拟器上运行，可以看到出错的访问在哪一行。</translation>
    </message>
    <message>
        <source>The process that kept this run&apos;s tensors is gone. Run it again.</source>
        <translation>保存这次运行张量的进程已退出。请重新运行。</translation>
    </message>
    <message>
        <source>The process for risky kernels did not start. %1</source>
        <translation>用于运行有风险核函数的进程未能启动。%1</translation>
    </message>
    <message>
        <source>Something else wrote to the stream between the two programs.</source>
        <translation>有其他内容写入了两个程序之间的数据流。</translation>
    </message>
    <message>
        <source>The remote command is blank.</source>
        <translation>远程命令为空。</translation>
    </message>
    <message>
        <source>The link to “%1” was lost; the next run connects again. %2</source>
        <translation>与“%1”的连接已断开；下次运行时会重新连接。%2</translation>
    </message>
    <message>
        <source>“%1” gave no engine to work with. %2</source>
        <translation>“%1”没有提供可用的引擎。%2</translation>
    </message>
    <message>
        <source>serve talks to another Warpglass, not to a terminal. Give the command to --remote instead.</source>
        <translation>serve 用于与另一个 Warpglass 通信，不能在终端中直接使用。请把这条命令交给 --remote。</translation>
    </message>
    <message>
        <source>The kernel may have its own copy of %1, so it was checked on the given inputs alone.</source>
        <translation>核函数可能自带一份 %1，因此只用给定的输入检查了它。</translation>
    </message>
    <message>
        <source>%1 No less than %2</source>
        <translation>%1 不小于 %2</translation>
    </message>
    <message>
        <source>On other inputs (%1): %2</source>
        <translation>换用其他输入（%1）时：%2</translation>
    </message>
    <message>
        <source>Rounding is not the cause: it is wrong also on inputs that leave nothing to round (%1).</source>
        <translation>原因不是舍入：在不产生舍入的输入（%1）上它同样出错。</translation>
    </message>
    <message>
        <source>%1, from %2</source>
        <translation>%1，输入为：%2</translation>
    </message>
    <message>
        <source>The errors and values shown are of the run on those inputs. Times and saved outputs are of the given ones.</source>
        <translation>显示的误差和数值来自那组输入的运行。时间和保存的输出来自给定的输入。</translation>
    </message>
    <message>
        <source>The padding of %1 was overwritten from byte %2 on, and %3 of %4 elements are wrong: the addresses ignore the gaps in its storage.</source>
        <translation>%1 的填充区从字节 %2 起被覆盖，%4 个元素中有 %3 个错误：计算地址时忽略了存储中的间隙。</translation>
    </message>
    <message>
        <source>element %1</source>
        <translation>元素 %1</translation>
    </message>
    <message>
        <source>row %1</source>
        <translation>行 %1</translation>
    </message>
    <message>
        <source>column %1</source>
        <translation>列 %1</translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation>%1 = %2</translation>
    </message>
    <message>
        <source>Nothing was written to %1.</source>
        <translation>%1 没有被写入任何内容。</translation>
    </message>
    <message>
        <source>%1 is as it was before the run: the kernel stored the same values there, or none. %2</source>
        <translation>%1 与运行前相同：核函数写入了同样的值，或者没有写入。%2</translation>
    </message>
    <message>
        <source>%1 of %2 elements were never written: the grid stops at %3.</source>
        <translation>%2 个元素中有 %1 个从未被写入：网格只覆盖到%3。</translation>
    </message>
    <message>
        <source>%1 of %2 elements were never written: the grid stops at %3 and %4.</source>
        <translation>%2 个元素中有 %1 个从未被写入：网格只覆盖到%3、%4。</translation>
    </message>
    <message>
        <source>%1 of %2 elements were never written: only the first block&apos;s share was, as if blockIdx were ignored.</source>
        <translation>%2 个元素中有 %1 个从未被写入：只写入了第一个线程块负责的部分，像是忽略了 blockIdx。</translation>
    </message>
    <message>
        <source>%1 of %2 elements were never written; the first is %3.</source>
        <translation>%2 个元素中有 %1 个从未被写入；第一个是 %3。</translation>
    </message>
    <message>
        <source>%1 holds the transpose of the right answer: rows and columns are swapped.</source>
        <translation>%1 中是正确答案的转置：行和列弄反了。</translation>
    </message>
    <message>
        <source>%1 of %2 elements are wrong, all in the partial tiles at the edges; the whole tiles of %3 are right.</source>
        <translation>%2 个元素中有 %1 个错误，全都位于边缘不完整的分块中；完整的 %3 分块都正确。</translation>
    </message>
    <message>
        <source>%1 of %2 elements miss the tolerance (relative error %3): precision was lost in TF32, which keeps 10 bits of each factor.</source>
        <translation>%2 个元素中有 %1 个超出容差（相对误差 %3）：TF32 只保留每个乘数的 10 位，损失了精度。</translation>
    </message>
    <message>
        <source>%1 of %2 elements miss the tolerance (relative error %3): precision was lost in %4.</source>
        <translation>%2 个元素中有 %1 个超出容差（相对误差 %3）：%4 损失了精度。</translation>
    </message>
    <message>
        <source>%1 of %2 elements are slightly wrong (relative error %3), by as much precision as is lost by summing in %4 and not in f32.</source>
        <translation>%2 个元素中有 %1 个略有偏差（相对误差 %3），与用 %4 而非 f32 求和所损失的精度相当。</translation>
    </message>
    <message>
        <source>%1 of %2 elements are wrong; the first, %3, was never written.</source>
        <translation>%2 个元素中有 %1 个错误；第一个是 %3，它从未被写入。</translation>
    </message>
    <message>
        <source>%1 is %2 and should be %3.</source>
        <translation>%1 是 %2，应为 %3。</translation>
    </message>
    <message>
        <source>%1 of %2 elements are wrong; the first, %3, is %4 and should be %5.</source>
        <translation>%2 个元素中有 %1 个错误；第一个是 %3，其值为 %4，应为 %5。</translation>
    </message>
    <message>
        <source>The kernel passes on the given inputs, but is wrong on ones that leave nothing to round (%1): %2</source>
        <translation>核函数在给定的输入上通过，但在不产生舍入的输入（%1）上出错：%2</translation>
    </message>
    <message>
        <source>The output is within the tolerance (relative error %1), and exact on inputs of whole numbers.</source>
        <translation>输出在容差之内（相对误差 %1），并且在整数输入上完全精确。</translation>
    </message>
    <message>
        <source>The output is within the tolerance (relative error %1), but that exceeds the answer itself, so the check proves little.</source>
        <translation>输出在容差之内（相对误差 %1），但容差比答案本身还大，因此这次校验说明不了什么。</translation>
    </message>
    <message>
        <source>The result matches the reference exactly.</source>
        <translation>结果与参考值完全一致。</translation>
    </message>
    <message>
        <source>The result matches the reference; its relative error is %1.</source>
        <translation>结果与参考值相符；相对误差为 %1。</translation>
    </message>
    <message>
        <source>All %1 elements match the reference exactly.</source>
        <translation>全部 %1 个元素与参考值完全一致。</translation>
    </message>
    <message>
        <source>All %1 elements match as well as sums in f16 allow; the largest relative error is %2.</source>
        <translation>全部 %1 个元素在 f16 求和的精度内相符；最大相对误差为 %2。</translation>
    </message>
    <message>
        <source>All %1 elements match as well as TF32 allows; the largest relative error is %2.</source>
        <translation>全部 %1 个元素在 TF32 的精度内相符；最大相对误差为 %2。</translation>
    </message>
    <message>
        <source>All %1 elements match the reference; the largest relative error is %2.</source>
        <translation>全部 %1 个元素与参考值相符；最大相对误差为 %2。</translation>
    </message>
    <message>
        <source>This GPU is none of the cards that estimates know. Choose a card.</source>
        <translation>这个 GPU 不在估算所支持的显卡之列。请选择一款显卡。</translation>
    </message>
    <message>
        <source>The kernel was compiled for this GPU, and the chosen card has another architecture.</source>
        <translation>核函数是为这个 GPU 编译的，而所选显卡的架构不同。</translation>
    </message>
    <message>
        <source>A library&apos;s kernels cannot be watched, so they are not estimated.</source>
        <translation>库的核函数无法观察，因此不作估算。</translation>
    </message>
    <message>
        <source>The simulator lacks the kernel&apos;s Hopper instructions.</source>
        <translation>模拟器不支持该核函数的 Hopper 指令。</translation>
    </message>
    <message>
        <source>This kernel uses Hopper instructions that the simulator lacks, so it has no counters.</source>
        <translation>这个核函数使用了模拟器不支持的 Hopper 指令，因此没有计数器。</translation>
    </message>
    <message>
        <source>The inspection stopped early. %1</source>
        <translation>检查提前停止。%1</translation>
    </message>
    <message>
        <source>%1 is a whole program, which makes its own launches. Run it, and choose one of them.</source>
        <translation>%1 是一个完整的程序，它自己发起启动。请先运行它，再选择其中一次启动。</translation>
    </message>
    <message>
        <source>The experiment names no operation and has no kernel of its own.</source>
        <translation>这个实验既没有指定运算，也没有自己的核函数。</translation>
    </message>
    <message>
        <source>The tolerance is %1, but it must be a finite number, 0 or more.</source>
        <translation>容差为 %1，但它必须是有限的非负数。</translation>
    </message>
    <message>
        <source>%1 has no reference to be compared with.</source>
        <translation>%1 没有可比较的参考值。</translation>
    </message>
    <message>
        <source>%1 has no element there.</source>
        <translation>%1 在该位置没有元素。</translation>
    </message>
    <message>
        <source>This run&apos;s tensors are not kept. Run it again to look into them.</source>
        <translation>这次运行的张量未保留。重新运行即可查看。</translation>
    </message>
    <message>
        <source>Only a sample of the blocks ran, to estimate the time. The output was not checked.</source>
        <translation>只运行了部分线程块来估算耗时。没有检查输出。</translation>
    </message>
    <message>
        <source>The kernel may never end, so it was not sent to the GPU. Insist to send it anyway.</source>
        <translation>核函数可能永远不会结束，因此没有送到 GPU 上。如果确有需要，可以强制运行。</translation>
    </message>
    <message>
        <source>A kernel that strays outside its buffers is not timed on a GPU.</source>
        <translation>访问超出自身缓冲区的核函数不会在 GPU 上计时。</translation>
    </message>
    <message>
        <source>The estimate is for the kernel %1. On the card itself, tuned may choose a faster one with Hopper&apos;s instructions, which the simulator lacks.</source>
        <translation>此估计针对的是核函数 %1。在真实的显卡上，tuned 可能会选用带有 Hopper 指令的更快核函数，而模拟器不支持这些指令。</translation>
    </message>
    <message>
        <source>There is no estimate of the time. %1</source>
        <translation>没有耗时的估算。%1</translation>
    </message>
    <message>
        <source>The kernel ran without an error; there is no reference to compare its output with.</source>
        <translation>核函数运行未出错；没有可与输出比较的参考值。</translation>
    </message>
    <message>
        <source>The output is right this time, but the kernel cannot be trusted.</source>
        <translation>这次的输出是对的，但这个核函数并不可靠。</translation>
    </message>
    <message>
        <source>A program&apos;s launches are known only from running it, which also estimates them.</source>
        <translation>程序的各次启动只有运行后才知道，运行时也会对它们作估算。</translation>
    </message>
    <message>
        <source>The simulator can be the reference only for a run on a GPU.</source>
        <translation>只有在 GPU 上运行时，才能以模拟器的结果为参考值。</translation>
    </message>
    <message>
        <source>The simulator gave no reference. %1</source>
        <translation>模拟器未能给出参考值。%1</translation>
    </message>
    <message>
        <source>the simulator&apos;s run of the same text</source>
        <translation>模拟器运行同一份源码的结果</translation>
    </message>
    <message>
        <source>The program launched no kernel.</source>
        <translation>程序没有启动任何核函数。</translation>
    </message>
    <message>
        <source>The data of this launch were not kept.</source>
        <translation>这次启动的数据没有保留。</translation>
    </message>
    <message>
        <source>%1 was freed before this launch.</source>
        <translation>%1 在这次启动之前已被释放。</translation>
    </message>
    <message>
        <source>Its source is not among the program&apos;s own files.</source>
        <translation>它的源码不在程序自己的文件中。</translation>
    </message>
    <message>
        <source>%1 does not compile by itself: %2</source>
        <translation>%1 无法单独编译：%2</translation>
    </message>
    <message>
        <source>%1 cannot run outside its program. %2</source>
        <translation>%1 无法脱离所在程序运行。%2</translation>
    </message>
    <message>
        <source>It ended without launching the kernel.</source>
        <translation>它没有启动该核函数就结束了。</translation>
    </message>
    <message>
        <source>The text&apos;s main gave no launch of the kernel to start from. %1</source>
        <translation>源码中的 main 没有给出可供采用的核函数启动。%1</translation>
    </message>
    <message>
        <source>What was not given comes from the text&apos;s main, which ran confined up to its first launch of this kernel: %1.</source>
        <translation>未给出的部分取自源码中的 main：它在隔离环境中运行到第一次启动该核函数为止，即 %1。</translation>
    </message>
    <message>
        <source>The kernel does not compile. Line %1: %2</source>
        <translation>核函数无法编译。第 %1 行：%2</translation>
    </message>
    <message>
        <source>%1 holds %2 elements, so it cannot have the shape %3.</source>
        <translation>%1 有 %2 个元素，所以形状不能是 %3。</translation>
    </message>
    <message>
        <source>The program was built for sm_%1, so its registers on another card are not known.</source>
        <translation>程序是为 sm_%1 构建的，所以不知道它在其他显卡上用多少寄存器。</translation>
    </message>
    <message>
        <source>The kernel does not compile for sm_%1: %2</source>
        <translation>核函数无法针对 sm_%1 编译：%2</translation>
    </message>
    <message>
        <source>The kernel takes %1 arguments, but %2 were given.</source>
        <translation>核函数需要 %1 个参数，但给出了 %2 个。</translation>
    </message>
    <message>
        <source>The argument %1 has %2 bytes, but the kernel&apos;s parameter has %3.</source>
        <translation>实参 %1 有 %2 字节，而核函数的形参有 %3 字节。</translation>
    </message>
    <message>
        <source>The variable %1 holds %2 bytes, but %3 were given for it.</source>
        <translation>变量 %1 有 %2 字节，但为它给出了 %3 字节。</translation>
    </message>
    <message>
        <source>%1 was computed on the CPU, not by the library, so it has no time or launches of its own.</source>
        <translation>%1 是在 CPU 上计算的，并非由库执行，因此没有自己的时间和启动。</translation>
    </message>
    <message>
        <source>A pointer that is not a function&apos;s is called by %1.</source>
        <translation>%1 调用了一个不指向函数的指针。</translation>
    </message>
    <message>
        <source>Take the function&apos;s address in device code: an address from the host is of no use here.</source>
        <translation>请在设备代码中取函数的地址：从主机取得的地址在这里无效。</translation>
    </message>
    <message>
        <source>The stack of %1 overflows, %2 calls deep in %3.</source>
        <translation>%1 的栈溢出了，此时在 %3 中，调用深度为 %2。</translation>
    </message>
    <message>
        <source>Make sure that the recursion ends, or turn it into a loop. The simulator allows %1 calls and %2 for each thread.</source>
        <translation>请确保递归能够结束，或把它改成循环。模拟器允许每个线程最多 %1 层调用和 %2 的栈空间。</translation>
    </message>
    <message>
        <source>The assertion “%1” fails in %2.</source>
        <translation>断言“%1”在%2 中失败。</translation>
    </message>
    <message>
        <source>The simulator does not have the function %1.</source>
        <translation>模拟器不支持函数 %1。</translation>
    </message>
    <message>
        <source>Run this kernel on a GPU.</source>
        <translation>请在 GPU 上运行这个核函数。</translation>
    </message>
    <message>
        <source>Memory that line %1 allocated is freed a second time by %2.</source>
        <translation>第 %1 行分配的内存被%2再次释放。</translation>
    </message>
    <message>
        <source>A pointer that no kernel&apos;s malloc gave is freed by %1.</source>
        <translation>%1释放了一个并非由核函数的 malloc 给出的指针。</translation>
    </message>
    <message>
        <source>Let one thread free each block, once, by the very pointer that malloc gave.</source>
        <translation>每块内存只由一个线程释放一次，并且要用 malloc 给出的那个指针。</translation>
    </message>
    <message>
        <source>The store to %1 on line %2 overwrites %3, which %4 then reads on line %5: all extern __shared__ arrays begin at the same address.</source>
        <translation>第 %2 行对 %1 的写入覆盖了 %3，随后%4 在第 %5 行读取了它：所有 extern __shared__ 数组都从同一地址开始。</translation>
    </message>
    <message>
        <source>Declare one extern __shared__ array, and make %1 a pointer to the place where %2 ends in it.</source>
        <translation>只声明一个 extern __shared__ 数组，并让 %1 成为指向其中 %2 结束处的指针。</translation>
    </message>
    <message>
        <source>Every thread of a block must reach the same call. Move it out of the branch, and give a loop around it the same number of rounds in all threads.</source>
        <translation>线程块中的所有线程都必须到达同一处调用。请把它移出分支；如果它在循环中，要让所有线程的循环次数相同。</translation>
    </message>
    <message>
        <source>Threads wait at different __syncthreads() calls: %1 on line %2, and %3 on line %4.</source>
        <translation>线程在不同的 __syncthreads() 处等待：%1 在第 %2 行，而%3 在第 %4 行。</translation>
    </message>
    <message>
        <source>While %1 waits at this __syncthreads(), %2 skips it and goes round the loop.</source>
        <translation>%1 在此 __syncthreads() 处等待时，%2 跳过了它并进入循环的下一轮。</translation>
    </message>
    <message>
        <source>While %1 waits at this __syncthreads(), %2 skips it and then accesses memory on line %3.</source>
        <translation>%1 在此 __syncthreads() 处等待时，%2 跳过了它，随后在第 %3 行访问内存。</translation>
    </message>
    <message>
        <source>While %1 waits at this __syncthreads(), %2 exits without coming to it.</source>
        <translation>%1 在此 __syncthreads() 处等待时，%2 未到达此处就退出了。</translation>
    </message>
    <message>
        <source>Today&apos;s GPUs do not wait for threads that have exited, but CUDA does not promise that. Let every thread reach the call, and guard only the accesses around it.</source>
        <translation>如今的 GPU 不会等待已退出的线程，但 CUDA 并不保证这一点。请让每个线程都到达此调用，只对它前后的访问加条件。</translation>
    </message>
    <message>
        <source>The copy on line %1 is asynchronous, and a barrier does not wait for it. Commit it and call __pipeline_wait_prior(0), or wait for its cuda::barrier, before the __syncthreads() and the access.</source>
        <translation>第 %1 行的复制是异步的，屏障不会等待它。请在 __syncthreads() 和该访问之前提交复制并调用 __pipeline_wait_prior(0)，或等待它的 cuda::barrier。</translation>
    </message>
    <message>
        <source>An atomic whose scope is the block is not atomic between blocks. Use the one for the whole device, such as atomicAdd in place of atomicAdd_block.</source>
        <translation>作用域为线程块的原子操作在线程块之间不是原子的。请使用作用于整个设备的版本，例如用 atomicAdd 代替 atomicAdd_block。</translation>
    </message>
    <message>
        <source>If a lock or a flag is meant to order them, call __threadfence() between the access and the atomic that sets the flag or gives up the lock.</source>
        <translation>如果想用锁或标志来保证先后顺序，请在这次访问与设置标志或释放锁的原子操作之间调用 __threadfence()。</translation>
    </message>
    <message>
        <source>The lanes of a warp need not run in step, and volatile orders nothing. Read into a variable, call __syncwarp(), write, and call __syncwarp() again.</source>
        <translation>线程束的各通道不一定同步执行，volatile 也不保证任何顺序。请先读入变量，调用 __syncwarp()，再写入，然后再次调用 __syncwarp()。</translation>
    </message>
    <message>
        <source>Threads read elements of %1 that others replace. Write the results to a second array, and swap the two for the next step.</source>
        <translation>一些线程读取 %1 的元素，而其他线程会替换它们。请把结果写入第二个数组，并在下一步交换两者。</translation>
    </message>
    <message>
        <source>Blocks cannot wait for each other. Use an atomic such as atomicAdd, give each thread its own element, or split the work into two launches.</source>
        <translation>线程块之间无法相互等待。请使用 atomicAdd 等原子操作，或让每个线程有自己的元素，或把工作拆成两次启动。</translation>
    </message>
    <message>
        <source>Give each thread its own element, or combine the values with an atomic such as atomicAdd.</source>
        <translation>请让每个线程有自己的元素，或用 atomicAdd 等原子操作合并这些值。</translation>
    </message>
    <message>
        <source>No barrier can stand in the loop on line %1, since threads go round it different numbers of times. Let no thread use what another writes in it, or give all threads the same rounds, with an if around each access, and only then separate the two accesses.</source>
        <translation>第 %1 行的循环中不能放置屏障，因为各线程的循环次数不同。请不要让任何线程使用其他线程在其中写入的值；或者让所有线程循环相同的次数、给每次访问加上 if，之后再隔开这两次访问。</translation>
    </message>
    <message>
        <source>Use an atomic such as atomicAdd. Or, if threads take values from each other, read into a variable, call __syncthreads(), write, and call it again, with both calls outside any if.</source>
        <translation>请使用 atomicAdd 等原子操作。或者，如果线程之间互相取值，请先读入变量，调用 __syncthreads()，再写入，然后再次调用，两次调用都要放在任何 if 之外。</translation>
    </message>
    <message>
        <source>Put __syncthreads() between the access on line %1 and the one on line %2, but outside the loop on line %3, which threads go round different numbers of times.</source>
        <translation>请在第 %1 行和第 %2 行的访问之间加上 __syncthreads()，但要放在第 %3 行的循环之外，因为各线程执行该循环的次数不同。</translation>
    </message>
    <message>
        <source>Put __syncthreads() between the access on line %1 and the one on line %2, where every thread comes to it. Where only one warp shares the data, __syncwarp() is enough.</source>
        <translation>请在第 %1 行和第 %2 行的访问之间、每个线程都会经过的位置加上 __syncthreads()。若数据只在一个线程束内共享，用 __syncwarp() 即可。</translation>
    </message>
    <message>
        <source>Put __syncthreads() between the access on line %1 and the one on line %2, where every thread comes to it. In a loop, put another after line %2, before the next round.</source>
        <translation>请在第 %1 行和第 %2 行的访问之间、每个线程都会经过的位置加上 __syncthreads()。若在循环中，还要在第 %2 行之后、下一轮之前再加一个。</translation>
    </message>
    <message>
        <source>%1 is written by %2 on line %3 and by %4 on line %5, and nothing orders the two.</source>
        <translation>%1 在第 %3 行被%2 写入，又在第 %5 行被%4 写入，两者的先后顺序没有保证。</translation>
    </message>
    <message>
        <source>%1 is written by %2 on line %3 after it is read by %4 on line %5, and nothing orders the two.</source>
        <translation>%1 先在第 %5 行被%4 读取，又在第 %3 行被%2 写入，两者的先后顺序没有保证。</translation>
    </message>
    <message>
        <source>%1 is written by %2 on line %3 and read by %4 on line %5, and nothing orders the two.</source>
        <translation>%1 在第 %3 行被%2 写入，又在第 %5 行被%4 读取，两者的先后顺序没有保证。</translation>
    </message>
    <message>
        <source>%1 is written by both %2 and %3, with the same value.</source>
        <translation>%2 和%3 向 %1 写入了相同的值。</translation>
    </message>
    <message>
        <source>This is harmless for a flag. Otherwise the threads repeat each other&apos;s work: check that the index uses all of threadIdx and blockIdx.</source>
        <translation>如果它是标志，这并无害处。否则就是线程在重复彼此的工作：请检查索引是否用全了 threadIdx 和 blockIdx。</translation>
    </message>
    <message>
        <source>%1 is used by %2 before it has been given a value.</source>
        <translation>%2 在 %1 被赋值之前就使用了它。</translation>
    </message>
    <message>
        <source>A variable that was never given a value is used by %1.</source>
        <translation>%1 使用了一个从未赋值的变量。</translation>
    </message>
    <message>
        <source>Give the variable or array a value where it is declared, as in float sum = 0.</source>
        <translation>请在声明变量或数组时就赋初值，例如 float sum = 0。</translation>
    </message>
    <message>
        <source>%1 is read by %2 before any thread has written it.</source>
        <translation>%2 读取了 %1，而此前没有任何线程写入过它。</translation>
    </message>
    <message>
        <source>Shared memory starts with arbitrary values. Write every element that will be read, with zero where there is no data, and then call __syncthreads().</source>
        <translation>共享内存的初始值是不确定的。请写入每个将被读取的元素（没有数据的位置写零），然后调用 __syncthreads()。</translation>
    </message>
    <message>
        <source>Global memory starts with arbitrary values. If the kernel adds to %1 or scales it, give it zeros first: with the fill “zeros” in an experiment, or cudaMemset in a program. If %1 is an input, copy all of it to the device.</source>
        <translation>全局内存的初始值是任意的。如果核函数对 %1 累加或缩放，请先将其清零：在实验中使用“zeros”填充，在程序中使用 cudaMemset。如果 %1 是输入，请把它完整地复制到设备。</translation>
    </message>
    <message>
        <source>A shuffle gives %1 an arbitrary value, since lane %2 has exited or takes no part in it.</source>
        <translation>洗牌操作给了%1 一个任意值，因为通道 %2 已退出或未参与。</translation>
    </message>
    <message>
        <source>Keep all 32 lanes in the shuffle, and give those without data a value that changes nothing, such as 0 for a sum. Or use the result only where the other lane has data.</source>
        <translation>请让全部 32 个通道都参与洗牌，并给没有数据的通道一个不影响结果的值，例如求和时用 0。或者只在对方通道有数据时使用结果。</translation>
    </message>
    <message>
        <source>%1 is not declared.</source>
        <translation>%1 未声明。</translation>
    </message>
    <message>
        <source>%1 is not a predicate.</source>
        <translation>%1 不是谓词。</translation>
    </message>
    <message>
        <source>A launch by %1 fails. %2</source>
        <translation>%1 发起的启动失败。%2</translation>
    </message>
    <message>
        <source>Check the launch&apos;s sizes, and launch only where there is work to do.</source>
        <translation>请检查启动的尺寸，并且只在有工作可做时启动。</translation>
    </message>
    <message>
        <source>What it launches is no kernel.</source>
        <translation>它启动的不是核函数。</translation>
    </message>
    <message>
        <source>Too many launches are waiting, or the heap is full.</source>
        <translation>等待中的启动过多，或堆已满。</translation>
    </message>
    <message>
        <source>A single block was still running after %1 instructions, with %2 in this loop, so the kernel may hang.</source>
        <translation>单个线程块执行 %1 条指令后仍未结束，%2 还在这个循环中，因此核函数可能会卡死。</translation>
    </message>
    <message>
        <source>No block had ended for %1, and %2 was still in this loop.</source>
        <translation>已有 %1 没有线程块结束，%2仍在这个循环里。</translation>
    </message>
    <message>
        <source>Check that the loop&apos;s condition can become false: an unsigned counter is never below zero, and a thread may wait for something that no other does. If the work is only long, make it smaller or allow more time.</source>
        <translation>请检查循环条件能否变为假：无符号计数器永远不会小于零，线程也可能在等一件其他线程都不会做的事。如果只是工作量大，请缩小规模或放宽时间。</translation>
    </message>
    <message>
        <source>The kernel had not ended after %1, and %2 was still in this loop.</source>
        <translation>%1 后核函数仍未结束，%2 还在这个循环中。</translation>
    </message>
    <message>
        <source>After %1 the simulator had run only %2 of the %3 blocks.</source>
        <translation>%1 后，模拟器只运行了 %3 个线程块中的 %2 个。</translation>
    </message>
    <message>
        <source>Make the launch smaller, or allow more time.</source>
        <translation>请缩小启动规模，或放宽时间。</translation>
    </message>
    <message>
        <source>The PTX branches to %1, which is not a label.</source>
        <translation>PTX 跳转到 %1，但它不是标签。</translation>
    </message>
    <message>
        <source>A surface of %1 rows of %2 bytes is accessed outside its bounds by %3.</source>
        <translation>%3 越界访问了一个有 %1 行、每行 %2 字节的表面。</translation>
    </message>
    <message>
        <source>Guard the access. The x coordinate counts bytes, and the others count rows and layers.</source>
        <translation>请给访问加上条件。x 坐标以字节计，其他坐标以行和层计。</translation>
    </message>
    <message>
        <source>A texture or surface object that does not exist is used by %1.</source>
        <translation>%1 使用了不存在的纹理或表面对象。</translation>
    </message>
    <message>
        <source>Check that creating it succeeded, and destroy it only after the launch.</source>
        <translation>请检查它是否创建成功，并且只在启动结束后销毁它。</translation>
    </message>
    <message>
        <source>The kernel takes %1 bytes of parameters, but was given %2.</source>
        <translation>核函数需要 %1 字节的参数，但给出了 %2 字节。</translation>
    </message>
    <message>
        <source>The grid has no block number %1.</source>
        <translation>网格中没有编号为 %1 的线程块。</translation>
    </message>
    <message>
        <source>Kernels were still launching others after %1 such launches.</source>
        <translation>经过 %1 次这样的启动之后，核函数仍在启动其他核函数。</translation>
    </message>
    <message>
        <source>Make sure that the recursion ends. If the work is only long, allow more time.</source>
        <translation>请确保递归会结束。如果只是工作量大，请放宽时间。</translation>
    </message>
    <message>
        <source>The launch %1 is beyond the device&apos;s limits.</source>
        <translation>启动 %1 超出了设备的限制。</translation>
    </message>
    <message>
        <source>A block needs %1 bytes of static and %2 of dynamic shared memory, and may have %3 in all.</source>
        <translation>一个线程块需要 %1 字节的静态共享内存和 %2 字节的动态共享内存，而总共最多可用 %3 字节。</translation>
    </message>
    <message>
        <source>The mask that %1 gives leaves out its own lane, %2.</source>
        <translation>%1 给出的掩码漏掉了它自己的通道 %2。</translation>
    </message>
    <message>
        <source>A mask must name every lane that makes the call: for a whole warp it is 0xffffffff.</source>
        <translation>掩码必须包含所有执行该调用的通道：整个线程束的掩码是 0xffffffff。</translation>
    </message>
    <message>
        <source>The barrier at which %1 waits can never complete.</source>
        <translation>%1 所等待的屏障永远无法完成。</translation>
    </message>
    <message>
        <source>Make the other threads arrive at a barrier with the same number, and check its count of threads.</source>
        <translation>请让其他线程到达编号相同的屏障，并检查屏障的线程数。</translation>
    </message>
    <message>
        <source>The mask that %1 gives names lanes of its warp that never come to this call.</source>
        <translation>%1 给出的掩码包含了同一线程束中永远不会执行到这处调用的通道。</translation>
    </message>
    <message>
        <source>Let the whole warp make the call, or give a mask of just the lanes that do, from __ballot_sync before the branch.</source>
        <translation>请让整个线程束都执行该调用，或在分支之前用 __ballot_sync 得到只含参与通道的掩码。</translation>
    </message>
    <message>
        <source>The PTX defines %1 twice.</source>
        <translation>PTX 重复定义了 %1。</translation>
    </message>
    <message>
        <source>The kernel compiles to %1 of PTX, and the simulator takes at most %2.</source>
        <translation>核函数编译出 %1 的 PTX，而模拟器最多接受 %2。</translation>
    </message>
    <message>
        <source>The PTX has no kernel named %1.</source>
        <translation>PTX 中没有名为 %1 的核函数。</translation>
    </message>
    <message>
        <source>A null pointer is read through by %1.</source>
        <translation>%1 通过空指针读取数据。</translation>
    </message>
    <message>
        <source>A null pointer is written through by %1.</source>
        <translation>%1 通过空指针写入数据。</translation>
    </message>
    <message>
        <source>Address %1, which is the host&apos;s and not the device&apos;s, is read by %2.</source>
        <translation>%2 读取了地址 %1，它属于主机而不属于设备。</translation>
    </message>
    <message>
        <source>Address %1, which is the host&apos;s and not the device&apos;s, is written by %2.</source>
        <translation>%2 写入了地址 %1，它属于主机而不属于设备。</translation>
    </message>
    <message>
        <source>Address %1, which is near no buffer, is read by %2.</source>
        <translation>%2 读取了地址 %1，而它不在任何缓冲区附近。</translation>
    </message>
    <message>
        <source>Address %1, which is near no buffer, is written by %2.</source>
        <translation>%2 写入了地址 %1，而它不在任何缓冲区附近。</translation>
    </message>
    <message>
        <source>%1 is read by %2, but lies before the start of %3.</source>
        <translation>%2 读取了 %1，但它位于 %3 的起点之前。</translation>
    </message>
    <message>
        <source>%1 is written by %2, but lies before the start of %3.</source>
        <translation>%2 写入了 %1，但它位于 %3 的起点之前。</translation>
    </message>
    <message>
        <source>%1 is read by %2, but the launch gives %3 bytes of dynamic shared memory.</source>
        <translation>%2 读取了 %1，但这次启动只给了 %3 字节的动态共享内存。</translation>
    </message>
    <message>
        <source>%1 is written by %2, but the launch gives %3 bytes of dynamic shared memory.</source>
        <translation>%2 写入了 %1，但这次启动只给了 %3 字节的动态共享内存。</translation>
    </message>
    <message>
        <source>%1 is accessed by %2, but %3 is empty.</source>
        <translation>%2 访问了 %1，但 %3 是空的。</translation>
    </message>
    <message>
        <source>%1 is read by %2, but the buffer ends at %3.</source>
        <translation>%2 读取了 %1，但缓冲区到 %3 就结束了。</translation>
    </message>
    <message>
        <source>%1 is written by %2, but the buffer ends at %3.</source>
        <translation>%2 写入了 %1，但缓冲区到 %3 就结束了。</translation>
    </message>
    <message>
        <source>An unsigned index seems to have gone below zero. threadIdx and blockIdx are unsigned: test before you subtract from them.</source>
        <translation>似乎有无符号索引被减到了零以下。threadIdx 和 blockIdx 是无符号数：做减法之前请先判断。</translation>
    </message>
    <message>
        <source>Test that the index is not negative before using it.</source>
        <translation>使用索引之前，请先确认它不是负数。</translation>
    </message>
    <message>
        <source>Give the array&apos;s size in bytes as the launch&apos;s third argument, or keep the index within it.</source>
        <translation>请把数组的字节数作为启动配置的第三个参数，或让索引不超出数组。</translation>
    </message>
    <message>
        <source>Make the array as large as the block needs, or keep the index within it.</source>
        <translation>请把数组扩大到线程块所需的大小，或让索引不超出数组。</translation>
    </message>
    <message>
        <source>Test row and column against the sizes before using them, and check what the row is multiplied by.</source>
        <translation>使用行号和列号之前，请先判断它们是否在范围内，并检查行号乘的是哪个数。</translation>
    </message>
    <message>
        <source>Guard the access, as in if (i &lt; n), and check the index: a pitch counts bytes, while pointer arithmetic counts elements.</source>
        <translation>请为访问加上边界检查，例如 if (i &lt; n)，并核对索引：行跨距（pitch）以字节计，而指针运算以元素计。</translation>
    </message>
    <message>
        <source>A kernel cannot use the host&apos;s memory. Give it memory from cudaMalloc, and copy the data there with cudaMemcpy.</source>
        <translation>核函数不能使用主机内存。请给它由 cudaMalloc 分配的内存，并用 cudaMemcpy 把数据复制过去。</translation>
    </message>
    <message>
        <source>Make sure that the pointer was set to device memory, and that the index has not overflowed.</source>
        <translation>请确认指针指向设备内存，且索引没有溢出。</translation>
    </message>
    <message>
        <source>Byte %1 of the %2 bytes that line %3 allocated is read by %4.</source>
        <translation>第 %3 行分配了 %2 个字节，而%4读取了其中的第 %1 个字节。</translation>
    </message>
    <message>
        <source>Byte %1 of the %2 bytes that line %3 allocated is written by %4.</source>
        <translation>第 %3 行分配了 %2 个字节，而%4写入了其中的第 %1 个字节。</translation>
    </message>
    <message>
        <source>Allocate enough: malloc counts bytes, so multiply the number of elements by their sizeof.</source>
        <translation>请分配足够的内存：malloc 按字节计数，所以要把元素个数乘以 sizeof。</translation>
    </message>
    <message>
        <source>Memory that line %1 allocated</source>
        <translation>第 %1 行分配的内存</translation>
    </message>
    <message>
        <source>%1 is read by %2 after it was freed.</source>
        <translation>%1 在释放之后被%2读取。</translation>
    </message>
    <message>
        <source>%1 is written by %2 after it was freed.</source>
        <translation>%1 在释放之后被%2写入。</translation>
    </message>
    <message>
        <source>A local array is read out of bounds by %1.</source>
        <translation>%1 越界读取了局部数组。</translation>
    </message>
    <message>
        <source>A local array is written out of bounds by %1.</source>
        <translation>%1 越界写入了局部数组。</translation>
    </message>
    <message>
        <source>Keep the index within the array&apos;s declared size.</source>
        <translation>请让索引不超出数组声明的大小。</translation>
    </message>
    <message>
        <source>%1 is read by %2, but the array goes from %3 to %4.</source>
        <translation>%2 读取了 %1，但数组的范围是 %3 到 %4。</translation>
    </message>
    <message>
        <source>%1 is written by %2, but the array goes from %3 to %4.</source>
        <translation>%2 写入了 %1，但数组的范围是 %3 到 %4。</translation>
    </message>
    <message>
        <source>An access of %1 bytes by %2 starts at %3, which is at byte %4: not a multiple of %1.</source>
        <translation>%2 的一次 %1 字节访问从 %3 开始，它位于字节 %4，不是 %1 的倍数。</translation>
    </message>
    <message>
        <source>Make the offset a multiple of %1 bytes, by padding the rows for example, or access single elements.</source>
        <translation>请让偏移量是 %1 字节的倍数（例如给各行加上填充），或逐个元素访问。</translation>
    </message>
    <message>
        <source>thread %1 of block %2</source>
        <translation>块 %2 的线程 %1</translation>
    </message>
    <message>
        <source>a local variable</source>
        <translation>某个局部变量</translation>
    </message>
    <message>
        <source>The simulator takes at most %1 shared variables.</source>
        <translation>模拟器最多支持 %1 个共享变量。</translation>
    </message>
    <message>
        <source>With %1, the __device__ variables take more than the simulator&apos;s limit of %2.</source>
        <translation>加上 %1 后，__device__ 变量超出了模拟器 %2 的上限。</translation>
    </message>
    <message>
        <source>The PTX declares %1 outside any function.</source>
        <translation>PTX 在函数之外声明了 %1。</translation>
    </message>
    <message>
        <source>The PTX uses %1 without declaring it.</source>
        <translation>PTX 使用了未声明的 %1。</translation>
    </message>
    <message>
        <source>The PTX has more constants than the simulator takes.</source>
        <translation>PTX 中的常量个数超出了模拟器的上限。</translation>
    </message>
    <message>
        <source>A kernel&apos;s parameters may take at most %1 bytes.</source>
        <translation>核函数的参数最多只能占 %1 字节。</translation>
    </message>
    <message>
        <source>The local variables of %1 take more than a thread&apos;s limit of %2.</source>
        <translation>%1 的局部变量超出了每个线程 %2 的上限。</translation>
    </message>
    <message>
        <source>%1 has more registers than the simulator takes.</source>
        <translation>%1 的寄存器个数超出了模拟器的上限。</translation>
    </message>
    <message>
        <source>Padding cannot help further here. Let consecutive threads use consecutive words.</source>
        <translation>在这里继续填充已无帮助。请让相邻的线程使用相邻的字。</translation>
    </message>
    <message>
        <source>Pad the array&apos;s rows by one element, or let consecutive threads use consecutive words.</source>
        <translation>请给数组的每行多填充一个元素，或让连续的线程使用连续的字。</translation>
    </message>
    <message>
        <source>Pad the array&apos;s rows by %1 elements, which keeps them aligned to %2 bytes, or let consecutive threads use consecutive words.</source>
        <translation>请给数组的每行填充 %1 个元素，使其保持 %2 字节对齐，或让相邻的线程使用相邻的字。</translation>
    </message>
    <message>
        <source>A warp reads %1 sectors of %2 where %3 would do: its threads read places as far apart as %4 and %5.</source>
        <translation>一个线程束读取了 %2 的 %1 个扇区，而本来 %3 个就够：它的线程读取的位置相隔很远，例如 %4 和 %5。</translation>
    </message>
    <message>
        <source>A warp writes %1 sectors of %2 where %3 would do: its threads write places as far apart as %4 and %5.</source>
        <translation>一个线程束写入了 %2 的 %1 个扇区，而本来 %3 个就够：它的线程写入的位置相隔很远，例如 %4 和 %5。</translation>
    </message>
    <message>
        <source>Let consecutive threadIdx.x touch consecutive elements, or pass the data through a tile in shared memory.</source>
        <translation>请让连续的 threadIdx.x 访问连续的元素，或通过共享内存中的分块中转数据。</translation>
    </message>
    <message>
        <source>A warp&apos;s access to %1 takes %2 extra passes, because several of its threads need different words of one bank.</source>
        <translation>一个线程束访问 %1 时多用了 %2 轮，因为其中多个线程要访问同一存储体中不同的字。</translation>
    </message>
    <message>
        <source>This branch splits a warp in %1 of %2 cases, and the two sides run one after the other: %3 goes one way and %4 the other.</source>
        <translation>这个分支在 %2 次执行中有 %1 次使线程束发散，两侧只能先后执行：%3 走一侧，%4 走另一侧。</translation>
    </message>
    <message>
        <source>Give the same case to neighbouring threads, so that whole warps go the same way.</source>
        <translation>请让相邻的线程处理同一种情况，使整个线程束走同一侧。</translation>
    </message>
    <message>
        <source>The device variable %1 is declared, but no file defines it.</source>
        <translation>设备变量 %1 已声明，但没有文件定义它。</translation>
    </message>
    <message>
        <source>The kernel was ended by a trap in %1.</source>
        <translation>%1 触发了 trap，核函数被终止。</translation>
    </message>
    <message>
        <source>If this line waits for the whole grid, launch the kernel with cudaLaunchCooperativeKernel.</source>
        <translation>如果这一行要等待整个网格，请用 cudaLaunchCooperativeKernel 启动该核函数。</translation>
    </message>
    <message>
        <source>Find out why this line is reached. The compiler also puts a trap where a function runs off its end.</source>
        <translation>请查明为什么会执行到这一行。函数执行到末尾却没有返回时，编译器也会在那里放一条 trap。</translation>
    </message>
    <message>
        <source>The simulator does not have the instruction %1.</source>
        <translation>模拟器不支持指令 %1。</translation>
    </message>
    <message>
        <source>Estimated time (µs)</source>
        <translation>估算耗时（µs）</translation>
    </message>
    <message>
        <source>Median time (µs)</source>
        <translation>时间中位数（µs）</translation>
    </message>
    <message>
        <source>Estimated rate (GFLOP/s)</source>
        <translation>估算运算速率（GFLOP/s）</translation>
    </message>
    <message>
        <source>Arithmetic rate (GFLOP/s)</source>
        <translation>运算速率（GFLOP/s）</translation>
    </message>
    <message>
        <source>Estimated bandwidth (GB/s)</source>
        <translation>估算带宽（GB/s）</translation>
    </message>
    <message>
        <source>Bandwidth (GB/s)</source>
        <translation>带宽（GB/s）</translation>
    </message>
    <message>
        <source>Warp instructions</source>
        <translation>线程束指令数</translation>
    </message>
    <message>
        <source>Global sectors (32 B each)</source>
        <translation>全局内存扇区数（每个 32 B）</translation>
    </message>
    <message>
        <source>Global requests</source>
        <translation>全局内存请求</translation>
    </message>
    <message>
        <source>Shared requests</source>
        <translation>共享内存请求</translation>
    </message>
    <message>
        <source>Bank conflicts</source>
        <translation>存储体冲突</translation>
    </message>
    <message>
        <source>Divergent branches</source>
        <translation>发散的分支</translation>
    </message>
    <message>
        <source>estimated %1 (%2 to %3)</source>
        <translation>估算 %1（%2 至 %3）</translation>
    </message>
    <message>
        <source>about %1</source>
        <translation>约 %1</translation>
    </message>
    <message>
        <source>%1 GFLOP/s</source>
        <translation>%1 GFLOP/s</translation>
    </message>
    <message>
        <source>%1 GB/s</source>
        <translation>%1 GB/s</translation>
    </message>
    <message>
        <source>%1 bank conflicts</source>
        <translation>%1 次存储体冲突</translation>
    </message>
    <message>
        <source>%1 divergent branches</source>
        <translation>%1 次分支发散</translation>
    </message>
    <message>
        <source>Only an operation has implementations to compare.</source>
        <translation>只有运算才有多种实现可供对比。</translation>
    </message>
    <message>
        <source>The grid can follow the block only where an operation says how much data there is.</source>
        <translation>只有在运算给出了数据量时，网格才能随线程块调整。</translation>
    </message>
    <message>
        <source>A library chooses its own blocks. Choose a kernel to search its block sizes.</source>
        <translation>库会自行选择线程块。要搜索块大小，请选择一个核函数。</translation>
    </message>
    <message>
        <source>“%1” is not of the form KEY=V1,V2,…</source>
        <translation>“%1”不符合 KEY=V1,V2,… 的格式。</translation>
    </message>
    <message>
        <source>Only a macro of a whole program can be swept, and “%1” is none.</source>
        <translation>完整程序只能遍历宏，而“%1”不是宏。</translation>
    </message>
    <message>
        <source>There is no “%1” to sweep. Use impl, grid, block or a parameter: %2.</source>
        <translation>没有可遍历的“%1”。请使用 impl、grid、block 或某个参数：%2。</translation>
    </message>
    <message>
        <source>A sweep varies one or two settings, not %1.</source>
        <translation>一次遍历只能改变一项或两项设置，不能是 %1 项。</translation>
    </message>
    <message>
        <source>The sweep has %1 points, but it must have from 1 to %2.</source>
        <translation>这次遍历有 %1 个点，但点数必须在 1 到 %2 之间。</translation>
    </message>
    <message>
        <source>“%1” is swept twice.</source>
        <translation>“%1”被重复遍历。</translation>
    </message>
    <message>
        <source>%1 needs one argument for each parameter, in order: %2 in all, not %3. To have the rest guessed, add the argument *=auto.</source>
        <translation>%1 的每个形参都需要按顺序给出一个实参：共 %2 个，而不是 %3 个。要自动推测其余实参，请加上 *=auto。</translation>
    </message>
    <message>
        <source>The size “%1” of %2 must be a whole number of at least 1, or the name of one.</source>
        <translation>%2 的尺寸“%1”必须是不小于 1 的整数，或代表这种整数的名称。</translation>
    </message>
    <message>
        <source>%1 has %2 axes, and a buffer can have %3 at the most.</source>
        <translation>%1 有 %2 个维度，而缓冲区最多只能有 %3 个。</translation>
    </message>
    <message>
        <source>The pitched buffer %1 needs rows and columns, as in pitched:f32[40,70].</source>
        <translation>带行跨距的缓冲区 %1 需要行数和列数，例如 pitched:f32[40,70]。</translation>
    </message>
    <message>
        <source>The buffer “%1” needs a name.</source>
        <translation>缓冲区“%1”需要一个名称。</translation>
    </message>
    <message>
        <source>There is already a buffer named %1. To pass that one, give just its name.</source>
        <translation>已经有名为 %1 的缓冲区。要传入它，只写名称即可。</translation>
    </message>
    <message>
        <source>%1 holds no values.</source>
        <translation>%1 中没有任何值。</translation>
    </message>
    <message>
        <source>%1 holds %2, but the kernel takes it as %3. Its bytes were passed unconverted.</source>
        <translation>%1 存放的是 %2，而核函数把它当作 %3。其字节已原样传入，未作转换。</translation>
    </message>
    <message>
        <source>%1 is of type %2, so it needs a buffer such as f32[100], not “%3”.</source>
        <translation>%1 的类型是 %2，因此需要 f32[100] 这样的缓冲区，不能是“%3”。</translation>
    </message>
    <message>
        <source>%1 is of type %2, so it needs a buffer such as f32[100], not “%3”. There are already: %4.</source>
        <translation>%1 的类型是 %2，因此需要 f32[100] 这样的缓冲区，不能是“%3”。已有的缓冲区：%4。</translation>
    </message>
    <message>
        <source>%1 is of type %2, so it needs a number, not “%3”.</source>
        <translation>%1 的类型是 %2，因此需要一个数，不能是“%3”。</translation>
    </message>
    <message>
        <source>%1 is of type %2, so it needs a number, not “%3”. These names stand for numbers: %4.</source>
        <translation>%1 的类型是 %2，因此需要一个数，不能是“%3”。以下名称代表数值：%4。</translation>
    </message>
    <message>
        <source>%1 is of type %2, so it needs %3 values in braces, for %4, not “%5”.</source>
        <translation>%1 的类型是 %2，因此需要在花括号中给出 %3 个值，对应 %4，不能是“%5”。</translation>
    </message>
    <message>
        <source>%1 is a buffer, but its place in %2 is that of %3. Arguments go in order.</source>
        <translation>%1 是缓冲区，但它在 %2 中占的是 %3 的位置。参数必须按顺序给出。</translation>
    </message>
    <message>
        <source>The compiler did not describe the parameters of %1.</source>
        <translation>编译器没有给出 %1 的参数信息。</translation>
    </message>
    <message>
        <source>A library&apos;s kernels have no text to show.</source>
        <translation>库的核函数没有可显示的源码。</translation>
    </message>
    <message>
        <source>%1 is of type %2. A variable of such a type can be set only up to %3.</source>
        <translation>%1 的类型是 %2。这种类型的变量最多只能设置 %3。</translation>
    </message>
    <message>
        <source>%1 holds a pointer, which no fill can set. A pointer alone takes the buffer of its name.</source>
        <translation>%1 中含有指针，无法用初值设置。单独的指针变量会指向与它同名的缓冲区。</translation>
    </message>
    <message>
        <source>Only the first %1 of the %2 values of %3 were set.</source>
        <translation>%3 的 %2 个值中只设置了前 %1 个。</translation>
    </message>
    <message>
        <source>The compiler did not describe %1.</source>
        <translation>编译器没有给出 %1 的信息。</translation>
    </message>
    <message>
        <source>%1 names both a buffer and a variable. Give the buffer another name.</source>
        <translation>%1 既是缓冲区名又是变量名。请给缓冲区换个名称。</translation>
    </message>
    <message>
        <source>A variable of the kernel&apos;s file, set with cudaMemcpyToSymbol.</source>
        <translation>核函数文件中的变量，用 cudaMemcpyToSymbol 设置。</translation>
    </message>
    <message>
        <source>%1·(|reference| + %2), the latter being the mean magnitude of the expected values.</source>
        <translation>%1·(|参考值| + %2)，后一项是各预期值绝对值的平均数。</translation>
    </message>
    <message>
        <source>The kernel only reads %1, so nothing can be expected of it.</source>
        <translation>核函数只读取 %1，因此不能为它指定预期值。</translation>
    </message>
    <message>
        <source>the file %1</source>
        <translation>文件 %1</translation>
    </message>
    <message>
        <source>the values given</source>
        <translation>给定的值</translation>
    </message>
    <message>
        <source>%1 is of type %2, which cannot be given a value here.</source>
        <translation>%1 的类型是 %2，无法在这里赋值。</translation>
    </message>
    <message>
        <source>%1 holds pointers, which mean nothing outside the program.</source>
        <translation>%1 中存有指针，而指针离开原程序就没有意义。</translation>
    </message>
    <message>
        <source>%1 points to no memory that the device has.</source>
        <translation>%1 没有指向设备上的任何内存。</translation>
    </message>
    <message>
        <source>%1 is of type %2, so it leads to further pointers, which cannot be guessed. Add a main that sets them, and run the whole program with warpglass-cli exec.</source>
        <translation>%1 的类型是 %2，它还指向别的指针，而这些指针无法猜测。请添加设置它们的 main，再用 warpglass-cli exec 运行整个程序。</translation>
    </message>
    <message>
        <source>The variable %1 is for the host to point at memory, which cannot be guessed. Give a pointer a buffer of its name, as in --buffer %1=f32[100], or run a whole program with warpglass-cli exec.</source>
        <translation>变量 %1 需要由主机指向某块内存，这无法猜测。请给指针一个同名缓冲区，例如 --buffer %1=f32[100]，或用 warpglass-cli exec 运行整个程序。</translation>
    </message>
    <message>
        <source>These arguments were guessed: %1. If the kernel expects others, give those.</source>
        <translation>以下参数是推测的：%1。如果核函数需要别的值，请自行给出。</translation>
    </message>
    <message>
        <source>A block takes %1 bytes of shared memory, and more than 48 KiB needs an opt-in. Warpglass made it for you. Your own launch fails unless this comes first: cudaFuncSetAttribute(%2, cudaFuncAttributeMaxDynamicSharedMemorySize, %3);</source>
        <translation>每个线程块使用 %1 字节共享内存，超过 48 KiB 时需要显式申请。Warpglass 已代你申请；你自己的启动若不先执行下面这句就会失败：cudaFuncSetAttribute(%2, cudaFuncAttributeMaxDynamicSharedMemorySize, %3);</translation>
    </message>
    <message>
        <source>Only %1 was run and checked, and not the text&apos;s other kernels: %2. To run one, make it the entry.</source>
        <translation>只运行并检查了 %1，源码中的其他核函数没有运行：%2。要运行其中某个，请把它设为入口。</translation>
    </message>
    <message>
        <source>The kernel ran on its own, so this says nothing of the text&apos;s main. To check the whole program, run it with warpglass-cli exec.</source>
        <translation>核函数是单独运行的，因此本结果与源码中的 main 无关。要检查整个程序，请用 warpglass-cli exec 运行。</translation>
    </message>
    <message>
        <source>%1 is of type %2, which holds %3 to %4, so it cannot be %5.</source>
        <translation>%1 的类型是 %2，取值范围为 %3 到 %4，因此不能是 %5。</translation>
    </message>
    <message>
        <source>%1 = “%2” is not a buffer. Write it as f32[100], f32[40,70]:random, pitched:f32[40,70] or @FILE.</source>
        <translation>%1 = “%2”不是缓冲区。请写成 f32[100]、f32[40,70]:random、pitched:f32[40,70] 或 @FILE。</translation>
    </message>
    <message>
        <source>%1 has the unknown type “%2”. The types are: %3.</source>
        <translation>无法识别 %1 的类型“%2”。可用的类型有：%3。</translation>
    </message>
    <message>
        <source>The braces of %1 do not match, or nest more than %2 deep.</source>
        <translation>%1 的花括号不配对，或嵌套超过了 %2 层。</translation>
    </message>
    <message>
        <source>%1 is of type %2, for which %3 is too large.</source>
        <translation>%1 的类型是 %2，%3 超出了它的范围。</translation>
    </message>
    <message>
        <source>%1 is of type %2, so it must be a whole number, not %3.</source>
        <translation>%1 的类型是 %2，因此必须是整数，不能是 %3。</translation>
    </message>
    <message>
        <source>%1 does not fit the arguments that %2 passes, which are: %3. Give each of its arguments; they may name the operation&apos;s tensors and parameters.</source>
        <translation>%1 与 %2 传入的参数不匹配，传入的是：%3。请逐个给出它的参数；其中可以引用该运算的张量和参数。</translation>
    </message>
    <message>
        <source>%1 cannot be set without an operation. Give it as an argument or a macro.</source>
        <translation>没有运算时不能设置 %1。请把它作为核函数参数或宏给出。</translation>
    </message>
    <message>
        <source>No grid or block was given, so the kernel ran as one thread.</source>
        <translation>没有给出网格或线程块，因此核函数只用一个线程运行。</translation>
    </message>
    <message>
        <source>The host&apos;s clock</source>
        <translation>主机的时钟</translation>
    </message>
    <message>
        <source>This 2048³ product keeps the GPU busy for milliseconds. Suppose that we read the host&apos;s clock just before and just after the launch.</source>
        <translation>这个 2048³ 的矩阵乘法要让 GPU 忙上几毫秒。假设我们在启动的前后各读一次主机时钟。</translation>
    </message>
    <message>
        <source>What time do we measure?</source>
        <translation>测到的时间是多少？</translation>
    </message>
    <message>
        <source>Microseconds: the launch only puts the kernel in a queue. The host waits in the next call that synchronises or copies back.</source>
        <translation>只有几微秒：启动只是把核函数放进队列。主机要到下一个同步或回传数据的调用中才会等待。</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>CUDA events are time stamps that the GPU itself takes, in the queue&apos;s order. We put one before the kernel and one after it.</source>
        <translation>CUDA 事件是 GPU 自己按队列顺序记下的时间戳。我们在核函数的前后各放一个。</translation>
    </message>
    <message>
        <source>Is one measurement enough?</source>
        <translation>只测一次够吗？</translation>
    </message>
    <message>
        <source>No. Warm up first, repeat, and report the median with its spread. The phases show how much of a run is not the kernel at all.</source>
        <translation>不够。要先预热，再重复多次，报告中位数及其波动范围。从“阶段”可以看出，一次运行中有多少时间根本不在核函数上。</translation>
    </message>
    <message>
        <source>Check every call</source>
        <translation>检查每一次调用</translation>
    </message>
    <message>
        <source>Nearly every CUDA call returns a status, and stops nothing when it fails.</source>
        <translation>几乎每个 CUDA 调用都会返回一个状态，失败时却不会让程序停下来。</translation>
    </message>
    <message>
        <source>A launch has no return value. How do we check it?</source>
        <translation>启动没有返回值，该怎么检查？</translation>
    </message>
    <message>
        <source>Twice: cudaGetLastError tells whether it started, and the next call that waits tells how it ended. This program does both.</source>
        <translation>检查两次：cudaGetLastError 告诉我们它是否成功启动，下一个会等待的调用告诉我们它如何结束。这个程序两样都做了。</translation>
    </message>
    <message>
        <source>This kernel writes 4 TiB past its buffer, far outside any allocation.</source>
        <translation>这个核函数写到了缓冲区之后 4 TiB 的位置，远在任何已分配的内存之外。</translation>
    </message>
    <message>
        <source>Which call reports the error?</source>
        <translation>哪个调用会报告错误？</translation>
    </message>
    <message>
        <source>Not the launch, which had already returned, but the next call that waits. After that every CUDA call of the process fails.</source>
        <translation>不是启动，它早已返回；而是下一个会等待的调用。此后，这个进程的所有 CUDA 调用都会失败。</translation>
    </message>
    <message>
        <source>Three kinds of function</source>
        <translation>三种函数</translation>
    </message>
    <message>
        <source>__global__ marks a kernel, __device__ a function that kernels call, and __host__ (the default) one for the CPU.</source>
        <translation>__global__ 表示核函数，__device__ 表示供核函数调用的函数，__host__（默认）表示在 CPU 上运行的函数。</translation>
    </message>
    <message>
        <source>This kernel returns its answer, as any C++ function would.</source>
        <translation>这个核函数像普通 C++ 函数那样，用返回值给出答案。</translation>
    </message>
    <message>
        <source>Who would receive it?</source>
        <translation>谁来接收这个返回值？</translation>
    </message>
    <message>
        <source>Nobody: the launch has long returned. A kernel is void and answers through memory. Nor may it call host functions or throw.</source>
        <translation>没有谁能接收：启动早就返回了。核函数的返回类型是 void，结果要通过内存传回。它也不能调用主机函数或抛出异常。</translation>
    </message>
    <message>
        <source>Atomics and histograms</source>
        <translation>原子操作与直方图</translation>
    </message>
    <message>
        <source>Counting with +=</source>
        <translation>用 += 计数</translation>
    </message>
    <message>
        <source>32 threads each add 1 to the bin of their value, with counts[value] += 1. Here every value is 2.</source>
        <translation>32 个线程各用 counts[value] += 1 给自己的值所在的区间加 1。这里每个值都是 2。</translation>
    </message>
    <message>
        <source>What does counts[2] hold afterwards?</source>
        <translation>之后 counts[2] 是多少？</translation>
    </message>
    <message>
        <source>Only 1. All 32 lanes read the old 0 together, and all write 1. The other 31 counts are lost: a race.</source>
        <translation>只有 1。32 个通道一起读到旧值 0，又都写入 1。其余 31 次计数丢失了：这就是竞争。</translation>
    </message>
    <message>
        <source>One step, not three</source>
        <translation>一步，而不是三步</translation>
    </message>
    <message>
        <source>atomicAdd reads, adds and writes as one step, which no other thread can come between.</source>
        <translation>atomicAdd 把读、加、写合成一步，其他线程无法插入其间。</translation>
    </message>
    <message>
        <source>The 32 lanes still want the same bin at the same moment. What happens?</source>
        <translation>32 个通道仍在同一时刻访问同一个区间。会发生什么？</translation>
    </message>
    <message>
        <source>They take turns, and none is lost: the count is 32. The order of the turns is not defined, which a sum of integers does not mind.</source>
        <translation>它们轮流进行，一次也不丢：计数是 32。轮流的顺序没有规定，但整数求和不在乎顺序。</translation>
    </message>
    <message>
        <source>A million values go into 256 bins. First they are spread evenly, and then 7 in 10 fall into one bin, as the sky does in a photograph.</source>
        <translation>把一百万个值统计到 256 个区间中。先让它们均匀分布，再让十分之七落入同一个区间，就像照片里的天空。</translation>
    </message>
    <message>
        <source>The instructions are the same. Is the time?</source>
        <translation>指令相同。耗时也相同吗？</translation>
    </message>
    <message>
        <source>No. Turns at one address cannot overlap, so the busiest bin sets the pace. Even with an even spread, the atomics take far longer than reading the values.</source>
        <translation>不一样。同一地址上的操作不能重叠，所以最忙的区间决定了速度。即使分布均匀，原子操作也比读取这些值慢得多。</translation>
    </message>
    <message>
        <source>A copy for each block</source>
        <translation>每个块一份副本</translation>
    </message>
    <message>
        <source>Now each block counts in its own copy of the bins, in shared memory, and adds that copy to the global one at the end.</source>
        <translation>现在每个块在共享内存中自己的那份区间副本里计数，最后再把副本加到全局的那份上。</translation>
    </message>
    <message>
        <source>A block has 256 threads, and there are 16 bins. How many global atomics does it need, at the most?</source>
        <translation>一个块有 256 个线程，区间有 16 个。它最多需要多少次全局原子操作？</translation>
    </message>
    <message>
        <source>16, one for each bin, in place of 256. The other atomics stay in shared memory, where only this block competes.</source>
        <translation>16 次，每个区间一次，而不是 256 次。其余原子操作都在共享内存中，只有本块的线程在争用。</translation>
    </message>
    <message>
        <source>Fewer copies</source>
        <translation>更少的副本</translation>
    </message>
    <message>
        <source>With 256 bins, a block of 256 threads clears and hands in as many counters as it has values. So we give each thread 64 values.</source>
        <translation>区间有 256 个时，256 个线程的块要清零和汇总的计数器，与它统计的值一样多。所以我们给每个线程 64 个值。</translation>
    </message>
    <message>
        <source>65,536 values took 256 copies of the bins. How many do they take now?</source>
        <translation>65,536 个值原来要用 256 份区间副本。现在要多少份？</translation>
    </message>
    <message>
        <source>Bank conflicts and divergence</source>
        <translation>存储体冲突与分支发散</translation>
    </message>
    <message>
        <source>A direct transpose</source>
        <translation>直接转置</translation>
    </message>
    <message>
        <source>A transpose reads along rows and writes along columns.</source>
        <translation>转置是按行读、按列写。</translation>
    </message>
    <message>
        <source>Can both the read and the write be coalesced?</source>
        <translation>读和写能都是合并访问吗？</translation>
    </message>
    <message>
        <source>Not in this kernel. The read takes 4 sectors for a warp, and the write 32.</source>
        <translation>在这个核函数里不能。一个线程束读取时用 4 个扇区，写入时却要 32 个。</translation>
    </message>
    <message>
        <source>Through a tile</source>
        <translation>借助分块</translation>
    </message>
    <message>
        <source>So we turn a 32 × 32 tile round in shared memory. That memory has 32 banks: word i lies in bank i % 32, and a bank serves one word at a time.</source>
        <translation>于是我们在共享内存中转置一个 32 × 32 的分块。共享内存有 32 个存储体：第 i 个字位于存储体 i % 32，每个存储体一次只能提供一个字。</translation>
    </message>
    <message>
        <source>A warp reads a column of the tile. How many banks does it use?</source>
        <translation>一个线程束读取分块的一列，会用到几个存储体？</translation>
    </message>
    <message>
        <source>One, since the words of a column lie 32 apart. The 32 lanes are served in turn: a 32-way bank conflict.</source>
        <translation>一个，因为同一列的字彼此相隔 32。32 个通道只能轮流访问：这就是 32 路存储体冲突。</translation>
    </message>
    <message>
        <source>One column of padding</source>
        <translation>填充一列</translation>
    </message>
    <message>
        <source>We declare the tile as 32 × 33, and never use its last column.</source>
        <translation>我们把分块声明为 32 × 33，最后一列始终不用。</translation>
    </message>
    <message>
        <source>Which banks does a column lie in now?</source>
        <translation>现在一列分布在哪些存储体中？</translation>
    </message>
    <message>
        <source>In all 32: each row starts one bank further on. The conflicts are gone, for 128 bytes.</source>
        <translation>全部 32 个：每一行的起点都往后错开一个存储体。只多花 128 字节，冲突就消失了。</translation>
    </message>
    <message>
        <source>256 threads add up 256 values in a tree. In the first round every second thread works, in the next every fourth.</source>
        <translation>256 个线程以树形方式把 256 个值加起来。第一轮每两个线程中有一个工作，下一轮每四个中有一个。</translation>
    </message>
    <message>
        <source>In the first round half of the threads rest. How many of the 8 warps rest?</source>
        <translation>第一轮有一半线程在休息。8 个线程束中有几个在休息？</translation>
    </message>
    <message>
        <source>None. Every warp has lanes on both sides of the branch, so it runs the addition with half of them masked off. That is divergence.</source>
        <translation>一个也没有。每个线程束在分支的两侧都有通道，所以它照样执行加法，只是屏蔽了一半通道。这就是分支发散。</translation>
    </message>
    <message>
        <source>The same tree, packed</source>
        <translation>同一棵树，排得更紧凑</translation>
    </message>
    <message>
        <source>Here the threads at work are always the first ones: 128, then 64, then 32.</source>
        <translation>这里工作的总是最前面的线程：先是 128 个，再是 64 个，然后是 32 个。</translation>
    </message>
    <message>
        <source>The additions are the same. What changes?</source>
        <translation>加法还是那些加法，什么变了？</translation>
    </message>
    <message>
        <source>Whole warps work or rest together, until fewer than 32 threads are left. Far fewer branches diverge, and fewer instructions run.</source>
        <translation>整个线程束一起工作或一起休息，直到剩下的线程不足 32 个。发散的分支少了很多，执行的指令也更少。</translation>
    </message>
    <message>
        <source>2-D blocks, and which axis is x</source>
        <translation>二维线程块：哪个方向是 x</translation>
    </message>
    <message>
        <source>Blocks in two dimensions</source>
        <translation>二维的线程块</translation>
    </message>
    <message>
        <source>A matrix of 40 rows and 70 columns, under blocks of 16 × 16 threads. x runs along the columns.</source>
        <translation>一个 40 行、70 列的矩阵，用 16 × 16 的线程块来覆盖。x 对应列号。</translation>
    </message>
    <message>
        <source>How many blocks do we need along x, and along y?</source>
        <translation>x 方向和 y 方向各需要几个线程块？</translation>
    </message>
    <message>
        <source>5 along x and 3 along y. A launch names x first, but a matrix names its rows first: the two are easily swapped.</source>
        <translation>x 方向 5 个，y 方向 3 个。启动配置先写 x，而矩阵先说行数：两者很容易弄反。</translation>
    </message>
    <message>
        <source>What a warp fetches</source>
        <translation>线程束取回了什么</translation>
    </message>
    <message>
        <source>A warp is 32 consecutive threads of a block, counted along x first: here, one row of a 32 × 8 block. Memory comes in sectors of 32 bytes, and a matrix lies row by row.</source>
        <translation>线程束是线程块中连续的 32 个线程，先沿 x 计数：在这里就是 32 × 8 线程块的一行。内存以 32 字节的扇区为单位传输，而矩阵是逐行存放的。</translation>
    </message>
    <message>
        <source>With x along the columns, how many sectors does a warp need for its 32 floats?</source>
        <translation>x 对应列号时，一个线程束读取 32 个 float 需要几个扇区？</translation>
    </message>
    <message>
        <source>Four, and it uses every byte of them. Such an access is called coalesced.</source>
        <translation>四个，而且每个字节都用上了。这样的访问称为合并访问。</translation>
    </message>
    <message>
        <source>x along the rows</source>
        <translation>让 x 对应行号</translation>
    </message>
    <message>
        <source>This kernel swaps the axes, so neighbouring threads take neighbouring rows.</source>
        <translation>这个核函数交换了两个方向，于是相邻的线程处理相邻的行。</translation>
    </message>
    <message>
        <source>Is it still right? How many sectors does a warp need now?</source>
        <translation>结果还对吗？现在一个线程束需要几个扇区？</translation>
    </message>
    <message>
        <source>It is right, but each lane needs a sector of its own: 32 sectors, of which only an eighth is used.</source>
        <translation>结果是对的，但每个通道都要单独占一个扇区：共 32 个扇区，其中只有八分之一的数据有用。</translation>
    </message>
    <message>
        <source>What it costs</source>
        <translation>代价有多大</translation>
    </message>
    <message>
        <source>Both kernels add matrices of 8192 × 8192 on a GPU, in blocks of 32 × 8.</source>
        <translation>两个核函数都在 GPU 上做 8192 × 8192 的矩阵加法，线程块为 32 × 8。</translation>
    </message>
    <message>
        <source>Eight times the sectors: is it eight times the time?</source>
        <translation>扇区数是八倍，时间也是八倍吗？</translation>
    </message>
    <message>
        <source>Less, because the cache serves the block&apos;s other warps from the same sectors. It is still far slower, for two swapped letters.</source>
        <translation>不到八倍，因为块内其他线程束能从缓存中取到同样的扇区。但仅仅写反两个字母，就已经慢了很多。</translation>
    </message>
    <message>
        <source>cuBLAS</source>
        <translation>cuBLAS</translation>
    </message>
    <message>
        <source>A handle, a call and a status</source>
        <translation>句柄、调用和状态</translation>
    </message>
    <message>
        <source>cuBLAS brings its own kernels. Make a handle once with cublasCreate, and pass it to every call. We multiply 4 × 4 ones by twos.</source>
        <translation>cuBLAS 自带核函数。先用 cublasCreate 创建一次句柄，再把它传给每个调用。我们用 4 × 4 的全 1 矩阵乘以全 2 矩阵。</translation>
    </message>
    <message>
        <source>What is each element of the product, and who chooses the grid?</source>
        <translation>乘积的每个元素是多少？网格由谁来选？</translation>
    </message>
    <message>
        <source>8, from four terms of 1 × 2. cuBLAS chooses kernel and grid. All that the call returns is a status.</source>
        <translation>是 8，即四项 1 × 2 之和。核函数和网格都由 cuBLAS 选择。调用返回的只有一个状态。</translation>
    </message>
    <message>
        <source>Column-major order</source>
        <translation>列主序</translation>
    </message>
    <message>
        <source>cuBLAS stores a matrix column by column, as Fortran does. We hand gemv the numbers 1 to 9 as a 3 × 3 matrix, and a vector of ones. This kernel follows its rules.</source>
        <translation>cuBLAS 和 Fortran 一样，逐列存放矩阵。我们把 1 到 9 作为 3 × 3 矩阵，连同一个全 1 向量交给 gemv。这个核函数遵循同样的规则。</translation>
    </message>
    <message>
        <source>The result is the sum of each row. Is it 6 15 24?</source>
        <translation>结果是各行之和。是 6 15 24 吗？</translation>
    </message>
    <message>
        <source>It is 12 15 18. The numbers 1 2 3 are the first column, so the first row is 1 4 7.</source>
        <translation>是 12 15 18。1 2 3 是第一列，所以第一行是 1 4 7。</translation>
    </message>
    <message>
        <source>The leading dimension</source>
        <translation>主维度</translation>
    </message>
    <message>
        <source>lda is the distance from one column to the next, in elements. It lets a matrix be part of a taller one. Here a and c have 4 rows, and lda and ldc are 6.</source>
        <translation>lda 是相邻两列之间的距离，以元素计。有了它，一个矩阵可以是更高矩阵的一部分。这里 a 和 c 有 4 行，lda 和 ldc 为 6。</translation>
    </message>
    <message>
        <source>At which index does row 1, column 2 lie?</source>
        <translation>行号为 1、列号为 2 的元素，索引是多少？</translation>
    </message>
    <message>
        <source>At 1 + 2 × 6 = 13. The two values after each column are never touched. With an lda below 4, cuBLAS does nothing and returns CUBLAS_STATUS_INVALID_VALUE.</source>
        <translation>是 1 + 2 × 6 = 13。每列后面的两个值始终不会被访问。如果 lda 小于 4，cuBLAS 什么也不做，只返回 CUBLAS_STATUS_INVALID_VALUE。</translation>
    </message>
    <message>
        <source>alpha and beta</source>
        <translation>alpha 和 beta</translation>
    </message>
    <message>
        <source>gemm computes c = alpha·a·b + beta·c. We take ones and twos again, with alpha = 0.5, beta = 3 and a c full of ones.</source>
        <translation>gemm 计算 c = alpha·a·b + beta·c。我们仍用全 1 和全 2 矩阵，取 alpha = 0.5，beta = 3，c 全为 1。</translation>
    </message>
    <message>
        <source>What is each element of c afterwards?</source>
        <translation>算完之后，c 的每个元素是多少？</translation>
    </message>
    <message>
        <source>0.5 × 8 + 3 × 1 = 7. With beta = 0 the old c is never read, so it needs no clearing.</source>
        <translation>0.5 × 8 + 3 × 1 = 7。beta = 0 时不会读取原有的 c，所以不必先清零。</translation>
    </message>
    <message>
        <source>geam: Aᵀ + B</source>
        <translation>geam：Aᵀ + B</translation>
    </message>
    <message>
        <source>geam adds two matrices, and can transpose either on the way. In memory, the 3 × 2 matrix a holds 1 to 6, and the 2 × 3 matrix b holds 10, 20 … 60.</source>
        <translation>geam 把两个矩阵相加，还能顺便转置其中任意一个。在内存中，3 × 2 的矩阵 a 存放着 1 到 6，2 × 3 的矩阵 b 存放着 10、20……60。</translation>
    </message>
    <message>
        <source>What does Aᵀ + B hold, in memory?</source>
        <translation>Aᵀ + B 在内存中是哪些数？</translation>
    </message>
    <message>
        <source>11 24 32 45 53 66. The columns of Aᵀ are the rows of a: 1 4, then 2 5, then 3 6.</source>
        <translation>11 24 32 45 53 66。Aᵀ 的各列就是 a 的各行：先是 1 4，再是 2 5，然后是 3 6。</translation>
    </message>
    <message>
        <source>geam as a transpose</source>
        <translation>用 geam 转置</translation>
    </message>
    <message>
        <source>cuBLAS has no function called transpose.</source>
        <translation>cuBLAS 中没有名为 transpose 的函数。</translation>
    </message>
    <message>
        <source>gemv against gemm</source>
        <translation>gemv 与 gemm 的对比</translation>
    </message>
    <message>
        <source>A vector is a matrix of one column, so gemm with n = 1 computes what gemv does. Both take an 8192 × 8192 matrix.</source>
        <translation>向量就是只有一列的矩阵，所以 n = 1 的 gemm 与 gemv 算的是同一件事。两者都用 8192 × 8192 的矩阵。</translation>
    </message>
    <message>
        <source>gemm reaches tens of TFLOP/s on square matrices. Will it be far faster here?</source>
        <translation>gemm 在方阵上能达到几十 TFLOP/s。它在这里会快很多吗？</translation>
    </message>
    <message>
        <source>No. Each value of the matrix is used once, so both wait for memory, and the arithmetic units idle.</source>
        <translation>不会。矩阵的每个值只用一次，所以两者都在等内存，运算单元则闲着。</translation>
    </message>
    <message>
        <source>cuDNN</source>
        <translation>cuDNN</translation>
    </message>
    <message>
        <source>A handle and four descriptors</source>
        <translation>一个句柄和四个描述符</translation>
    </message>
    <message>
        <source>cuDNN 9 deprecates these calls for its graph API, but they still work and show the ideas best. They need a handle, and descriptors of the input, the filter, the convolution and the output. We have 2 images of 8 × 16 × 16, and 16 filters of 3 × 3 with padding 1.</source>
        <translation>cuDNN 9 已弃用这些调用，改推图 API，但它们仍然可用，也最能说明原理。它们需要一个句柄，以及输入、卷积核、卷积和输出的描述符。我们有 2 幅 8 × 16 × 16 的图像，16 个 3 × 3 的卷积核，填充为 1。</translation>
    </message>
    <message>
        <source>What is the shape of the output?</source>
        <translation>输出的形状是什么？</translation>
    </message>
    <message>
        <source>2 × 16 × 16 × 16. Each filter sums over all 8 input channels, and makes one output channel.</source>
        <translation>2 × 16 × 16 × 16。每个卷积核对全部 8 个输入通道求和，产生一个输出通道。</translation>
    </message>
    <message>
        <source>Pitfall: the output&apos;s descriptor</source>
        <translation>陷阱：输出的描述符</translation>
    </message>
    <message>
        <source>It is tempting to copy the input&apos;s descriptor for the output, with its C = 8 channels.</source>
        <translation>我们很容易把输入的描述符照搬给输出，连同它的 C = 8 个通道。</translation>
    </message>
    <message>
        <source>Which call fails?</source>
        <translation>哪个调用会失败？</translation>
    </message>
    <message>
        <source>Pitfall: the filter&apos;s descriptor</source>
        <translation>陷阱：卷积核的描述符</translation>
    </message>
    <message>
        <source>Here the filter is described as C × K × R × S.</source>
        <translation>这里把卷积核描述成了 C × K × R × S。</translation>
    </message>
    <message>
        <source>It has the right number of elements. Does that help?</source>
        <translation>元素个数是对的。这有用吗？</translation>
    </message>
    <message>
        <source>No. cuDNN reads the second size as the input&apos;s channels, and they do not match. When K = C the same slip goes unnoticed.</source>
        <translation>没用。cuDNN 把第二个尺寸当作输入的通道数，结果对不上。而当 K = C 时，同样的错误就不会被发现。</translation>
    </message>
    <message>
        <source>Algorithm and workspace</source>
        <translation>算法与工作空间</translation>
    </message>
    <message>
        <source>cuDNN has eight algorithms for a convolution, and many need scratch memory from you: the workspace. We time each one.</source>
        <translation>cuDNN 有八种卷积算法，其中不少需要你提供临时内存，也就是工作空间。我们逐一计时。</translation>
    </message>
    <message>
        <source>Do they all give the same numbers?</source>
        <translation>它们给出的数都一样吗？</translation>
    </message>
    <message>
        <source>No. They differ in time, workspace and rounding error, and some refuse the case. Ask for the workspace&apos;s size before each new shape.</source>
        <translation>不一样。它们的耗时、工作空间和舍入误差各不相同，有的还不支持这种情形。每换一种形状，都要先查询工作空间的大小。</translation>
    </message>
    <message>
        <source>Full size, and the layout</source>
        <translation>实际规模与布局</translation>
    </message>
    <message>
        <source>Now 8 images of 64 × 224 × 224 and 128 filters, in f16: 59 GFLOP. NCHW keeps each channel&apos;s plane together, and NHWC each pixel&apos;s channels.</source>
        <translation>现在是 8 幅 64 × 224 × 224 的图像和 128 个卷积核，类型为 f16：共 59 GFLOP。NCHW 把每个通道的平面放在一起，NHWC 则把每个像素的各通道放在一起。</translation>
    </message>
    <message>
        <source>Which layout do tensor cores want?</source>
        <translation>张量核心需要哪种布局？</translation>
    </message>
    <message>
        <source>NHWC. Given NCHW, cuDNN converts the tensors, runs an NHWC kernel and converts back, which on an H100 takes over twice as long.</source>
        <translation>NHWC。如果给的是 NCHW，cuDNN 会先转换张量，运行 NHWC 核函数，再转换回来，在 H100 上耗时超过两倍。</translation>
    </message>
    <message>
        <source>Pitfall: the math type</source>
        <translation>陷阱：运算类型</translation>
    </message>
    <message>
        <source>The same f16 convolution in NHWC, but with the math type left at its default, as when nobody calls cudnnSetConvolutionMathType.</source>
        <translation>同样是 NHWC 的 f16 卷积，但运算类型保持默认值，就像没有调用 cudnnSetConvolutionMathType 一样。</translation>
    </message>
    <message>
        <source>How much does that one line cost?</source>
        <translation>少这一行，代价有多大？</translation>
    </message>
    <message>
        <source>On an H100, more than a factor of ten. The result is right and no status warns you: only a measurement shows it.</source>
        <translation>在 H100 上，耗时是原来的十倍以上。结果是对的，也没有任何状态提醒你：只有测量才能发现。</translation>
    </message>
    <message>
        <source>Pitfall: the compute type</source>
        <translation>陷阱：计算类型</translation>
    </message>
    <message>
        <source>The data is f16, so f16 may seem right for the convolution&apos;s compute type too. Each output here is a sum of 576 products.</source>
        <translation>数据是 f16，于是卷积的计算类型似乎也该用 f16。这里每个输出都是 576 个乘积之和。</translation>
    </message>
    <message>
        <source>What does that do to the error?</source>
        <translation>这对误差有什么影响？</translation>
    </message>
    <message>
        <source>Every partial sum is rounded to 11 bits, and the error grows several times over. Keep the compute type at f32.</source>
        <translation>每个部分和都被舍入到 11 位，误差会增大好几倍。计算类型应保持为 f32。</translation>
    </message>
    <message>
        <source>A residual block adds its input to the convolution, then a bias, and applies ReLU. With beta = 1, cuDNN adds what y already holds.</source>
        <translation>残差块把输入加到卷积结果上，再加上偏置，然后应用 ReLU。beta = 1 时，cuDNN 会加上 y 中已有的值。</translation>
    </message>
    <message>
        <source>How many kernels does all that take?</source>
        <translation>做完这些需要几个核函数？</translation>
    </message>
    <message>
        <source>One, with cudnnConvolutionBiasActivationForward. Separate kernels would read and write all 51 million outputs again for each part.</source>
        <translation>用 cudnnConvolutionBiasActivationForward 只需一个。如果分成几个核函数，每一步都要把全部 5100 万个输出再读写一遍。</translation>
    </message>
    <message>
        <source>A first launch</source>
        <translation>第一次启动</translation>
    </message>
    <message>
        <source>Four blocks of eight threads</source>
        <translation>四个线程块，每块八个线程</translation>
    </message>
    <message>
        <source>We add two vectors of 32 elements with &lt;&lt;&lt;4, 8&gt;&gt;&gt;. Every thread runs this same text, and only its blockIdx and threadIdx differ.</source>
        <translation>我们用 &lt;&lt;&lt;4, 8&gt;&gt;&gt; 把两个各有 32 个元素的向量相加。每个线程都执行同一段代码，只是 blockIdx 和 threadIdx 不同。</translation>
    </message>
    <message>
        <source>Which block and which thread write c[21]?</source>
        <translation>c[21] 由哪个线程块的哪个线程写入？</translation>
    </message>
    <message>
        <source>One block of 32</source>
        <translation>一个线程块，32 个线程</translation>
    </message>
    <message>
        <source>The same kernel and the same 32 elements, launched as &lt;&lt;&lt;1, 32&gt;&gt;&gt;. A GPU runs the threads of a block in warps of 32.</source>
        <translation>同样的核函数，同样的 32 个元素，改用 &lt;&lt;&lt;1, 32&gt;&gt;&gt; 启动。GPU 把线程块中的线程每 32 个编成一个线程束来执行。</translation>
    </message>
    <message>
        <source>How many warps is this, and how many was &lt;&lt;&lt;4, 8&gt;&gt;&gt;?</source>
        <translation>这次有几个线程束？&lt;&lt;&lt;4, 8&gt;&gt;&gt; 又有几个？</translation>
    </message>
    <message>
        <source>One full warp. Four blocks took four warps, each with 24 idle lanes, because a warp never spans two blocks.</source>
        <translation>一个满的线程束。四个线程块则要用四个线程束，每个都有 24 个通道空闲，因为线程束不会跨越两个线程块。</translation>
    </message>
    <message>
        <source>32 blocks of one</source>
        <translation>32 个线程块，每块一个线程</translation>
    </message>
    <message>
        <source>Now &lt;&lt;&lt;32, 1&gt;&gt;&gt;: as many blocks as elements.</source>
        <translation>现在是 &lt;&lt;&lt;32, 1&gt;&gt;&gt;：线程块和元素一样多。</translation>
    </message>
    <message>
        <source>Is the result still right? What is threadIdx.x in the thread that writes c[21]?</source>
        <translation>结果还对吗？写入 c[21] 的线程，它的 threadIdx.x 是多少？</translation>
    </message>
    <message>
        <source>It is right. threadIdx.x is 0 everywhere, and blockIdx.x does the counting. But it takes 32 warps that each use one lane.</source>
        <translation>结果是对的。threadIdx.x 全都是 0，编号全靠 blockIdx.x。但这要用 32 个线程束，每个只用到一个通道。</translation>
    </message>
    <message>
        <source>One thread</source>
        <translation>一个线程</translation>
    </message>
    <message>
        <source>This kernel has a loop, and is launched as &lt;&lt;&lt;1, 1&gt;&gt;&gt;.</source>
        <translation>这个核函数带有循环，以 &lt;&lt;&lt;1, 1&gt;&gt;&gt; 启动。</translation>
    </message>
    <message>
        <source>How many of the 32 elements does the one thread write?</source>
        <translation>这一个线程会写入 32 个元素中的几个？</translation>
    </message>
    <message>
        <source>All of them, one after another, as a CPU would. The kernels before had no loop because the grid took its place.</source>
        <translation>全部，一个接一个地写，就像 CPU 那样。前面的核函数没有循环，是因为网格代替了循环。</translation>
    </message>
    <message>
        <source>Another index</source>
        <translation>另一种下标</translation>
    </message>
    <message>
        <source>Back to &lt;&lt;&lt;4, 8&gt;&gt;&gt;, but this kernel takes its index from threadIdx alone.</source>
        <translation>回到 &lt;&lt;&lt;4, 8&gt;&gt;&gt;，但这个核函数只用 threadIdx 作索引。</translation>
    </message>
    <message>
        <source>Which elements get written, and how often?</source>
        <translation>哪些元素会被写入？各写几次？</translation>
    </message>
    <message>
        <source>threadIdx starts again from 0 in every block. So c[0] to c[7] are written four times each, and the other 24 never.</source>
        <translation>threadIdx 在每个线程块中都从 0 重新开始。所以 c[0] 到 c[7] 各被写入四次，其余 24 个一次也没有。</translation>
    </message>
    <message>
        <source>Printing from the device</source>
        <translation>在设备上打印</translation>
    </message>
    <message>
        <source>A kernel may call printf. Here each thread of &lt;&lt;&lt;2, 4&gt;&gt;&gt; says who it is.</source>
        <translation>核函数可以调用 printf。这里 &lt;&lt;&lt;2, 4&gt;&gt;&gt; 的每个线程都会报出自己是谁。</translation>
    </message>
    <message>
        <source>How many lines appear, and in what order?</source>
        <translation>会打印几行？顺序如何？</translation>
    </message>
    <message>
        <source>Eight, one from each thread. Blocks may run in any order, so never rely on the order that you see.</source>
        <translation>八行，每个线程一行。线程块可能按任意顺序执行，所以千万不要依赖你看到的顺序。</translation>
    </message>
    <message>
        <source>A first whole program</source>
        <translation>第一个完整程序</translation>
    </message>
    <message>
        <source>Five calls</source>
        <translation>五次调用</translation>
    </message>
    <message>
        <source>The host and the GPU each have a memory of their own. This main doubles n = 32 numbers, of which the first are 1, 2 and 3.</source>
        <translation>主机和 GPU 各有自己的内存。这个 main 把 n = 32 个数加倍，前三个是 1、2 和 3。</translation>
    </message>
    <message>
        <source>What must happen before the launch, and what after it?</source>
        <translation>启动之前必须做什么？之后呢？</translation>
    </message>
    <message>
        <source>Before: allocate on the GPU, and copy the numbers there. After: copy the result back, and free the memory.</source>
        <translation>之前：在 GPU 上分配内存，并把数复制过去。之后：把结果复制回来，并释放内存。</translation>
    </message>
    <message>
        <source>No copy back</source>
        <translation>没有复制回来</translation>
    </message>
    <message>
        <source>We leave out the second cudaMemcpy.</source>
        <translation>我们去掉第二个 cudaMemcpy。</translation>
    </message>
    <message>
        <source>What does the program print?</source>
        <translation>程序会打印什么？</translation>
    </message>
    <message>
        <source>1 2 3. The kernel doubled the GPU&apos;s copy, and the host&apos;s array never changed. No call fails.</source>
        <translation>1 2 3。核函数加倍的是 GPU 上的副本，主机的数组从未改变。没有任何调用失败。</translation>
    </message>
    <message>
        <source>Reading the GPU&apos;s memory</source>
        <translation>读取 GPU 的内存</translation>
    </message>
    <message>
        <source>The result lies in d_x. So we skip the copy, and print d_x[0] itself.</source>
        <translation>结果就在 d_x 里。于是我们省去复制，直接打印 d_x[0]。</translation>
    </message>
    <message>
        <source>It is an int* like any other. Does that work?</source>
        <translation>它不过是一个普通的 int*。这样可行吗？</translation>
    </message>
    <message>
        <source>No. It is an address in the GPU&apos;s memory, which the host cannot follow, so the program crashes.</source>
        <translation>不行。它是 GPU 内存中的地址，主机无法访问，所以程序崩溃。</translation>
    </message>
    <message>
        <source>The first program is back, and we run it with n = 2000. A block has 1,024 threads at the most.</source>
        <translation>回到第一个程序，这次用 n = 2000 运行。一个线程块最多有 1,024 个线程。</translation>
    </message>
    <message>
        <source>Does the program notice?</source>
        <translation>程序会察觉吗？</translation>
    </message>
    <message>
        <source>No: it prints 1 2 3 and ends as usual, though the kernel never ran. Call cudaGetLastError after every launch, and use more blocks.</source>
        <translation>不会：它打印 1 2 3 并照常结束，而核函数从未运行。请在每次启动后调用 cudaGetLastError，并使用更多线程块。</translation>
    </message>
    <message>
        <source>Rounding the grid up, and the guard</source>
        <translation>网格向上取整与边界检查</translation>
    </message>
    <message>
        <source>A grid that is rounded down</source>
        <translation>向下取整的网格</translation>
    </message>
    <message>
        <source>There are 27 elements and 8 threads in a block. In C++ 27 / 8 is 3, so we launch &lt;&lt;&lt;3, 8&gt;&gt;&gt;.</source>
        <translation>共有 27 个元素，每个线程块 8 个线程。在 C++ 中 27 / 8 等于 3，所以我们以 &lt;&lt;&lt;3, 8&gt;&gt;&gt; 启动。</translation>
    </message>
    <message>
        <source>Does CUDA report an error? Is the result right?</source>
        <translation>CUDA 会报错吗？结果对吗？</translation>
    </message>
    <message>
        <source>No error, and a wrong result: 24 threads leave the last 3 elements unwritten. Only a check of the output shows it.</source>
        <translation>不报错，但结果是错的：24 个线程留下最后 3 个元素没有写入。只有校验输出才能发现。</translation>
    </message>
    <message>
        <source>Rounded up</source>
        <translation>向上取整</translation>
    </message>
    <message>
        <source>(n + 7) / 8 rounds up, and gives &lt;&lt;&lt;4, 8&gt;&gt;&gt;.</source>
        <translation>(n + 7) / 8 向上取整，得到 &lt;&lt;&lt;4, 8&gt;&gt;&gt;。</translation>
    </message>
    <message>
        <source>How many threads have no element, and what do they do?</source>
        <translation>有多少线程分不到元素？它们做什么？</translation>
    </message>
    <message>
        <source>5 of the 32. They fail the test i &lt; n and do nothing. That test is the guard.</source>
        <translation>32 个中有 5 个。它们不满足 i &lt; n，什么也不做。这个判断就是边界检查。</translation>
    </message>
    <message>
        <source>Without the guard</source>
        <translation>去掉边界检查</translation>
    </message>
    <message>
        <source>The same launch, with the guard taken out.</source>
        <translation>同样的启动，但去掉了边界检查。</translation>
    </message>
    <message>
        <source>What do the 5 spare threads do now?</source>
        <translation>多出来的 5 个线程现在会做什么？</translation>
    </message>
    <message>
        <source>They read and write past the ends of the vectors. A GPU seldom notices so small an overrun, and it damages whatever lies there.</source>
        <translation>它们会越过向量的末尾读写。这么小的越界，GPU 很少能察觉，而那里原有的数据就被破坏了。</translation>
    </message>
    <message>
        <source>A grid of any size</source>
        <translation>任意大小的网格</translation>
    </message>
    <message>
        <source>This kernel strides: each thread moves on by the size of the whole grid. We give it only &lt;&lt;&lt;1, 8&gt;&gt;&gt; for 27 elements.</source>
        <translation>这个核函数按步长循环：每个线程每次前进整个网格的大小。27 个元素，我们只给它 &lt;&lt;&lt;1, 8&gt;&gt;&gt;。</translation>
    </message>
    <message>
        <source>Which elements does thread 2 write?</source>
        <translation>线程 2 会写入哪些元素？</translation>
    </message>
    <message>
        <source>2, 10, 18 and 26. With such a loop every launch is right, and the loop&apos;s condition is the guard.</source>
        <translation>2、10、18 和 26。有了这样的循环，任何启动配置都正确，循环条件就是边界检查。</translation>
    </message>
    <message>
        <source>Why not one block for everything? We try &lt;&lt;&lt;1, 2000&gt;&gt;&gt; for 2,000 elements.</source>
        <translation>为什么不用一个线程块处理全部数据？我们试试用 &lt;&lt;&lt;1, 2000&gt;&gt;&gt; 处理 2,000 个元素。</translation>
    </message>
    <message>
        <source>How many of the 2,000 threads run?</source>
        <translation>这 2,000 个线程中有多少会运行？</translation>
    </message>
    <message>
        <source>None. A block holds at most 1,024 threads, so the launch is turned down. A program learns of it only by calling cudaGetLastError.</source>
        <translation>一个也没有。一个线程块最多有 1,024 个线程，所以这次启动被拒绝了。程序只有调用 cudaGetLastError 才会知道。</translation>
    </message>
    <message>
        <source>This kernel adds two 40 × 40 matrices with one block of 40 × 40 threads. 40 is far below 1,024.</source>
        <translation>这个核函数用一个 40 × 40 的线程块，把两个 40 × 40 的矩阵相加。40 远小于 1,024。</translation>
    </message>
    <message>
        <source>Does it run?</source>
        <translation>它能运行吗？</translation>
    </message>
    <message>
        <source>No: 40 × 40 is 1,600 threads. Use small blocks and many of them. A grid may have 2³¹ − 1 blocks along x, and 65,535 along y and z.</source>
        <translation>不能：40 × 40 是 1,600 个线程。线程块要小，数量可以多。网格在 x 方向上最多可有 2³¹ − 1 个线程块，在 y 和 z 方向上各 65,535 个。</translation>
    </message>
    <message>
        <source>From naive to cuBLAS</source>
        <translation>从朴素实现到 cuBLAS</translation>
    </message>
    <message>
        <source>How far is there to go?</source>
        <translation>差距有多大？</translation>
    </message>
    <message>
        <source>We multiply two 4096 × 4096 matrices of floats, with one thread for each output, and then with cuBLAS.</source>
        <translation>我们把两个 4096 × 4096 的 float 矩阵相乘：先让每个线程算一个输出，再改用 cuBLAS。</translation>
    </message>
    <message>
        <source>What share of cuBLAS&apos;s speed does the naive kernel reach? Do shared-memory tiles close the gap?</source>
        <translation>朴素的核函数能达到 cuBLAS 速度的几成？共享内存分块能弥补差距吗？</translation>
    </message>
    <message>
        <source>On an H100 about a tenth, and tiles add little. Both still spend two loads on every multiply-add.</source>
        <translation>在 H100 上大约一成，分块的帮助也不大。两者每做一次乘加，仍然要读取两次。</translation>
    </message>
    <message>
        <source>More outputs for each thread</source>
        <translation>让每个线程多算几个输出</translation>
    </message>
    <message>
        <source>Now each thread keeps a small tile of outputs in registers, and uses each value that it loads for a whole row or column of them.</source>
        <translation>现在每个线程在寄存器中保存一小块输出，每读入一个值，就把它用于这一小块的整行或整列。</translation>
    </message>
    <message>
        <source>What happens to the number of loads from shared memory?</source>
        <translation>共享内存的读取次数会怎样变化？</translation>
    </message>
    <message>
        <source>One idea at a time</source>
        <translation>每次加一个技巧</translation>
    </message>
    <message>
        <source>On top of register tiles come loads of 16 bytes, a compact tile for each warp, and copies that run in the background.</source>
        <translation>在寄存器分块的基础上，再依次加上 16 字节读取、每个线程束一个紧凑的分块，以及后台复制。</translation>
    </message>
    <message>
        <source>Can a readable kernel come near cuBLAS?</source>
        <translation>一个读得懂的核函数能接近 cuBLAS 吗？</translation>
    </message>
    <message>
        <source>In f16 a tensor core multiplies small matrices in one instruction. wmma is the simple way in, mma adds a pipeline, and wgmma is Hopper&apos;s own.</source>
        <translation>对于 f16，张量核心用一条指令就能完成小矩阵的乘法。wmma 最容易上手，mma 加入了流水线，wgmma 则是 Hopper 独有的。</translation>
    </message>
    <message>
        <source>On an H100 the best f32 kernel takes about 2.5 ms. What can f16 reach?</source>
        <translation>在 H100 上，最好的 f32 核函数要用约 2.5 ms。f16 能达到多少？</translation>
    </message>
    <message>
        <source>There, under a tenth of that. The hard part is now to deliver the data, which wgmma leaves to the Tensor Memory Accelerator (TMA).</source>
        <translation>在那里不到它的十分之一。现在的难点是及时供给数据，wgmma 把这件事交给了张量内存加速器（TMA）。</translation>
    </message>
    <message>
        <source>Under the roof</source>
        <translation>屋顶之下</translation>
    </message>
    <message>
        <source>A roofline plots speed against arithmetic per byte. The slope is the limit of memory, and the flat roofs are those of the arithmetic units.</source>
        <translation>屋顶线图画的是速度与每字节运算量的关系。斜坡是内存的上限，平顶是运算单元的上限。</translation>
    </message>
    <message>
        <source>Which of the two limits a large product? Which limits a matrix times a vector?</source>
        <translation>大矩阵乘法受哪一个限制？矩阵乘向量呢？</translation>
    </message>
    <message>
        <source>The product lies under a flat roof, and the ladder climbs toward it. gemv sits on the slope: no arithmetic trick can speed it up.</source>
        <translation>矩阵乘法位于平顶之下，各级实现一步步向它靠近。gemv 则落在斜坡上：任何运算技巧都无法让它更快。</translation>
    </message>
    <message>
        <source>Occupancy and latency</source>
        <translation>占用率与延迟</translation>
    </message>
    <message>
        <source>A chain of multiply-adds</source>
        <translation>一串乘加</translation>
    </message>
    <message>
        <source>Each multiply-add needs the result of the one before, which takes four cycles to arrive. We give each of an H100&apos;s 132 multiprocessors (SMs) 4 warps, and then 16.</source>
        <translation>每次乘加都需要上一次的结果，而结果要四个周期才能得到。我们给 H100 的 132 个多处理器（SM）各 4 个线程束，然后各 16 个。</translation>
    </message>
    <message>
        <source>That is four times the work. How much longer does it take?</source>
        <translation>工作量是原来的四倍。耗时会多多少？</translation>
    </message>
    <message>
        <source>Hardly any longer. While one warp waits for its result, the SM runs the others. That is how a GPU hides latency: with warps to spare.</source>
        <translation>几乎不变。一个线程束等待结果时，SM 就运行其他线程束。GPU 就是这样隐藏延迟的：靠富余的线程束。</translation>
    </message>
    <message>
        <source>Blocks of one warp</source>
        <translation>只有一个线程束的线程块</translation>
    </message>
    <message>
        <source>Occupancy is the share of an SM&apos;s places for warps that a kernel fills. An H100&apos;s SM has places for 64 warps, and for 32 blocks. We launch many blocks of 32 threads.</source>
        <translation>占用率是核函数占用了 SM 中多大比例的线程束位置。H100 的 SM 有 64 个线程束位置和 32 个线程块位置。我们启动许多 32 个线程的线程块。</translation>
    </message>
    <message>
        <source>What is the occupancy?</source>
        <translation>占用率是多少？</translation>
    </message>
    <message>
        <source>50%: the places for blocks run out first. Registers and shared memory are limits too, and the tightest one decides.</source>
        <translation>50%：线程块的位置先用完了。寄存器和共享内存也是限制，最紧的那个说了算。</translation>
    </message>
    <message>
        <source>A block that takes shared memory</source>
        <translation>占用共享内存的线程块</translation>
    </message>
    <message>
        <source>This copy has blocks of 128 threads. We launch it as it is, and then reserve 48 KiB of shared memory for each block, which it never uses.</source>
        <translation>这个复制核函数的线程块有 128 个线程。我们先照原样启动，再给每个线程块预留 48 KiB 它根本不用的共享内存。</translation>
    </message>
    <message>
        <source>The instructions and the bytes are the same. Is the time?</source>
        <translation>指令和字节都一样。耗时也一样吗？</translation>
    </message>
    <message>
        <source>No. Only 4 blocks fit on an H100&apos;s SM in place of 16. A load takes hundreds of cycles, and too few are now under way to keep DRAM busy.</source>
        <translation>不一样。H100 的一个 SM 只容得下 4 个线程块，而不是 16 个。一次读取要几百个周期，现在同时进行的读取太少，DRAM 忙不起来。</translation>
    </message>
    <message>
        <source>Eight elements a thread</source>
        <translation>每个线程八个元素</translation>
    </message>
    <message>
        <source>The occupancy stays as low. But each thread now copies eight elements, and loads them all before it stores any.</source>
        <translation>占用率仍然那么低。但现在每个线程复制八个元素，并且全部读完才开始写。</translation>
    </message>
    <message>
        <source>There are no more warps than before. Can it be faster?</source>
        <translation>线程束并没有变多。它能更快吗？</translation>
    </message>
    <message>
        <source>Yes. A warp waits only when it needs a result, so its eight loads are under way together. Independent work in a thread hides latency as more warps do.</source>
        <translation>能。线程束只在需要结果时才等待，所以它的八次读取同时进行。线程内互不依赖的工作和更多的线程束一样能隐藏延迟。</translation>
    </message>
    <message>
        <source>Two products</source>
        <translation>两种矩阵乘法</translation>
    </message>
    <message>
        <source>The tiled product fills most of the places for warps. This one keeps a tile of outputs in each thread&apos;s registers, so far fewer warps fit.</source>
        <translation>分块矩阵乘法占了大部分线程束位置。这个核函数在每个线程的寄存器里保存一小块输出，因此容得下的线程束少得多。</translation>
    </message>
    <message>
        <source>Which is faster?</source>
        <translation>哪个更快？</translation>
    </message>
    <message>
        <source>This one, by far. Occupancy is only a means of hiding latency: once there is enough, registers are better spent on reusing data.</source>
        <translation>这一个快得多。占用率只是隐藏延迟的手段：一旦够用，把寄存器用来复用数据更划算。</translation>
    </message>
    <message>
        <source>Pitched memory</source>
        <translation>带行跨距（pitch）的内存</translation>
    </message>
    <message>
        <source>Rows with padding</source>
        <translation>带填充的行</translation>
    </message>
    <message>
        <source>cudaMallocPitch pads each row so that the next starts at an aligned address. We ask for 64 × 64 floats: 256 bytes a row.</source>
        <translation>cudaMallocPitch 会填充每一行，使下一行从对齐的地址开始。我们申请 64 × 64 个 float：每行 256 字节。</translation>
    </message>
    <message>
        <source>How far apart do the rows lie?</source>
        <translation>相邻两行相距多远？</translation>
    </message>
    <message>
        <source>512 bytes. That distance is the pitch, and it is in bytes. Here half of the allocation is padding.</source>
        <translation>512 字节。这个距离就是行跨距（pitch），单位是字节。这里分配的内存有一半是填充。</translation>
    </message>
    <message>
        <source>Ignoring the pitch</source>
        <translation>忽略行跨距</translation>
    </message>
    <message>
        <source>This kernel indexes with row × width + col, as if there were no padding.</source>
        <translation>这个核函数用 row × width + col 作索引，就像没有填充一样。</translation>
    </message>
    <message>
        <source>Where does its row 1 land?</source>
        <translation>它的行 1 会落在哪里？</translation>
    </message>
    <message>
        <source>In the padding of row 0. It gets only half-way through the allocation, so the last 32 rows are never written.</source>
        <translation>落在行 0 的填充区里。它只走到所分配内存的一半，所以最后 32 行从未被写入。</translation>
    </message>
    <message>
        <source>The same wrong kernel, with rows of 128 floats.</source>
        <translation>还是那个写错的核函数，但每行有 128 个 float。</translation>
    </message>
    <message>
        <source>Does the check catch it?</source>
        <translation>校验能发现错误吗？</translation>
    </message>
    <message>
        <source>No. 128 floats are exactly 512 bytes, so there is no padding. Test with awkward sizes.</source>
        <translation>不能。128 个 float 恰好是 512 字节，所以没有填充。测试时要用不整齐的尺寸。</translation>
    </message>
    <message>
        <source>Three dimensions</source>
        <translation>三维</translation>
    </message>
    <message>
        <source>cudaMalloc3D stacks 64 slices of 64 × 64. The launch, &lt;&lt;&lt;100, 512&gt;&gt;&gt;, has 51,200 threads for 262,144 elements.</source>
        <translation>cudaMalloc3D 把 64 个 64 × 64 的切片叠在一起。启动配置 &lt;&lt;&lt;100, 512&gt;&gt;&gt; 有 51,200 个线程，要处理 262,144 个元素。</translation>
    </message>
    <message>
        <source>How far apart do the slices lie, and how many elements does a thread take?</source>
        <translation>相邻切片相距多远？每个线程处理几个元素？</translation>
    </message>
    <message>
        <source>A slice is 64 rows of 512 bytes: 32,768 bytes. Each thread strides through the volume, and takes five or six elements.</source>
        <translation>一个切片有 64 行，每行 512 字节，共 32,768 字节。每个线程跨步遍历整个三维数组，处理五到六个元素。</translation>
    </message>
    <message>
        <source>A product of pitched matrices</source>
        <translation>带行跨距的矩阵相乘</translation>
    </message>
    <message>
        <source>We multiply a 1000 × 1000 matrix of ones by one of twos, in integers and in pitched memory.</source>
        <translation>我们用 1000 × 1000 的全 1 矩阵乘以全 2 矩阵，元素为整数，存放在带行跨距的内存中。</translation>
    </message>
    <message>
        <source>What is each element of the product, and what is the pitch?</source>
        <translation>乘积的每个元素是多少？行跨距是多少？</translation>
    </message>
    <message>
        <source>2,000: a thousand terms of 1 × 2. A row of 4,000 bytes is padded to 4,096.</source>
        <translation>是 2,000，即一千项 1 × 2 之和。每行 4,000 字节，填充到 4,096 字节。</translation>
    </message>
    <message>
        <source>Every running sum at once</source>
        <translation>一次求出所有前缀和</translation>
    </message>
    <message>
        <source>A scan gives each element the sum of all up to it. One thread would need 15 additions in a row for 16 elements.</source>
        <translation>扫描给每个元素求出直到它为止的所有元素之和。对 16 个元素，单个线程要连续做 15 次加法。</translation>
    </message>
    <message>
        <source>With a thread for each element, how many rounds are needed?</source>
        <translation>每个元素一个线程时，需要几轮？</translation>
    </message>
    <message>
        <source>Four. The gap doubles in each, so an element holds the sum of 2, 4, 8 and then 16. The price is 49 additions in place of 15.</source>
        <translation>四轮。间距每轮加倍，元素依次得到 2、4、8、16 个值之和。代价是 49 次加法，而不是 15 次。</translation>
    </message>
    <message>
        <source>One barrier a round</source>
        <translation>每轮一个屏障</translation>
    </message>
    <message>
        <source>That kernel has two barriers in each round. We keep only the second, and use 36 threads, which make two warps.</source>
        <translation>那个内核每轮有两个屏障。我们只保留第二个，并使用 36 个线程，也就是两个线程束。</translation>
    </message>
    <message>
        <source>Is the result still right?</source>
        <translation>结果还对吗？</translation>
    </message>
    <message>
        <source>Up the tree, and down</source>
        <translation>沿树而上，再沿树而下</translation>
    </message>
    <message>
        <source>Brent-Kung first builds the tree of a reduction. Then it hands those sums down to the elements between them.</source>
        <translation>Brent-Kung 先建起归约的那棵树，再把这些和向下传给夹在中间的元素。</translation>
    </message>
    <message>
        <source>Kogge-Stone took 4 rounds and 49 additions for 16 elements. What does this take?</source>
        <translation>对 16 个元素，Kogge-Stone 用了 4 轮、49 次加法。这种方法要多少？</translation>
    </message>
    <message>
        <source>7 rounds, but only 26 additions. Its work grows as n, and Kogge-Stone&apos;s as n log n.</source>
        <translation>7 轮，但只有 26 次加法。它的工作量按 n 增长，而 Kogge-Stone 按 n log n 增长。</translation>
    </message>
    <message>
        <source>More than one block</source>
        <translation>不止一个块</translation>
    </message>
    <message>
        <source>Blocks share no barrier, yet each needs the sum of all sections before its own. We scan 2,048 elements in 8 blocks.</source>
        <translation>块之间没有共同的屏障，但每个块都需要它前面所有段的和。我们用 8 个块扫描 2,048 个元素。</translation>
    </message>
    <message>
        <source>What can make all blocks wait for each other?</source>
        <translation>什么能让所有块互相等待？</translation>
    </message>
    <message>
        <source>The end of a launch. One launch adds up each section, a second scans the 8 sums, and a third scans each section from its carry.</source>
        <translation>一次启动的结束。第一次启动求各段之和，第二次扫描这 8 个和，第三次从各自的进位开始扫描每一段。</translation>
    </message>
    <message>
        <source>A chain of blocks</source>
        <translation>块连成链</translation>
    </message>
    <message>
        <source>Or we stay in one launch: each block leaves its carry in global memory and raises a flag, for which the next block waits.</source>
        <translation>也可以只用一次启动：每个块把进位留在全局内存中并置起一个标志，下一个块等待这个标志。</translation>
    </message>
    <message>
        <source>What does that save, and what does it cost?</source>
        <translation>这样省下了什么，又付出了什么？</translation>
    </message>
    <message>
        <source>Shuffles</source>
        <translation>洗牌</translation>
    </message>
    <message>
        <source>A sum through shared memory</source>
        <translation>经由共享内存求和</translation>
    </message>
    <message>
        <source>One warp adds up 32 values in a tree. Each round passes through shared memory, and ends at a barrier.</source>
        <translation>一个线程束用一棵树把 32 个值加起来。每一轮都经过共享内存，并以屏障结束。</translation>
    </message>
    <message>
        <source>How many rounds does it take?</source>
        <translation>需要几轮？</translation>
    </message>
    <message>
        <source>Five: 16 additions, then 8, 4, 2 and 1. With the one after the load, that is six barriers for 31 additions.</source>
        <translation>五轮：先 16 次加法，再 8、4、2、1 次。算上载入之后的那个，31 次加法用了六个屏障。</translation>
    </message>
    <message>
        <source>Lane to lane</source>
        <translation>从通道到通道</translation>
    </message>
    <message>
        <source>__shfl_sync(mask, value, from) gives a lane the value that the named lane holds in a register. Now 8 warps add up 256 values, each warp first by itself.</source>
        <translation>__shfl_sync(mask, value, from) 让一个通道得到 from 号通道寄存器中的值。现在 8 个线程束把 256 个值加起来，每个线程束先各自求和。</translation>
    </message>
    <message>
        <source>How many barriers must a warp still pass?</source>
        <translation>一个线程束还要经过几个屏障？</translation>
    </message>
    <message>
        <source>One, in place of nine. Within a warp the shuffle itself makes the lanes meet. Only the 8 warps&apos; sums go through shared memory.</source>
        <translation>一个，而不是九个。在线程束内部，洗牌本身就让各通道会合。只有 8 个线程束的和经过共享内存。</translation>
    </message>
    <message>
        <source>Butterfly</source>
        <translation>蝶形交换</translation>
    </message>
    <message>
        <source>With __shfl_xor_sync, each lane swaps with the lane whose number differs in one bit. Eight lanes start with 0 to 7.</source>
        <translation>使用 __shfl_xor_sync 时，每个通道与编号只差一位的通道交换。八个通道的初值是 0 到 7。</translation>
    </message>
    <message>
        <source>Which lanes have the whole sum after three rounds?</source>
        <translation>三轮之后，哪些通道有完整的和？</translation>
    </message>
    <message>
        <source>All eight hold 28, since in every round both partners add. A softmax needs just that: every lane divides by the row&apos;s sum.</source>
        <translation>八个都是 28，因为每一轮双方都做加法。softmax 正需要这样：每个通道都要除以该行的和。</translation>
    </message>
    <message>
        <source>Lanes that have left</source>
        <translation>已经退出的通道</translation>
    </message>
    <message>
        <source>Only 20 values are to be added, so the other 12 lanes of the warp return early.</source>
        <translation>只有 20 个值要相加，所以线程束中其余 12 个通道提前返回。</translation>
    </message>
    <message>
        <source>What does lane 8 get when it asks lane 24?</source>
        <translation>通道 8 向通道 24 取值时会得到什么？</translation>
    </message>
    <message>
        <source>Nothing that is defined: lane 24 has ended. Let every lane stay for the shuffles, and give the spare ones a value of 0.</source>
        <translation>没有定义的值：通道 24 已经结束。应让每个通道都留下来参加洗牌，并给多余的通道赋值 0。</translation>
    </message>
    <message>
        <source>Sparse rows</source>
        <translation>稀疏行</translation>
    </message>
    <message>
        <source>A thread for each row</source>
        <translation>每行一个线程</translation>
    </message>
    <message>
        <source>Compressed rows (CSR) store only the entries that are not 0, row after row. Here each row has 16, and each thread takes a row.</source>
        <translation>压缩行格式（CSR）只逐行存放不为 0 的元素。这里每行有 16 个，每个线程处理一行。</translation>
    </message>
    <message>
        <source>A warp loads one value for each lane. How many sectors does that take?</source>
        <translation>线程束为每个通道读取一个值。这要用多少个扇区？</translation>
    </message>
    <message>
        <source>32, since the lanes are 16 entries apart. Neighbours in memory would take 4.</source>
        <translation>32 个，因为各通道相隔 16 个元素。如果在内存中相邻，只要 4 个。</translation>
    </message>
    <message>
        <source>A warp for each row</source>
        <translation>每行一个线程束</translation>
    </message>
    <message>
        <source>Now the lanes of a warp take neighbouring entries of one row, and add up by shuffles.</source>
        <translation>现在线程束的各通道读取同一行中相邻的非零元，再用洗牌求和。</translation>
    </message>
    <message>
        <source>The loads of the matrix coalesce. What is wasted instead?</source>
        <translation>矩阵的读取合并了。浪费的又是什么？</translation>
    </message>
    <message>
        <source>Lanes: a row of 16 entries leaves half of the warp with nothing to load, so this suits long rows. And x is still read wherever the columns point.</source>
        <translation>通道：一行只有 16 个非零元，半个线程束无可读取，所以它适合长行。而且 x 仍要按列号到处读取。</translation>
    </message>
    <message>
        <source>Padded and turned</source>
        <translation>填充并转置</translation>
    </message>
    <message>
        <source>ELL pads all rows to one length. It stores every row&apos;s first entry, then every row&apos;s second, and so on.</source>
        <translation>ELL 把所有行填充到同样长。它先存放各行的第一个非零元，再存放各行的第二个，依此类推。</translation>
    </message>
    <message>
        <source>Each thread takes a row again. How many sectors does a warp&apos;s load take now?</source>
        <translation>又是每个线程处理一行。现在线程束的一次读取要用多少个扇区？</translation>
    </message>
    <message>
        <source>4. Neighbouring threads read neighbouring words, and all lanes work.</source>
        <translation>4 个。相邻线程读取相邻的字，而且所有通道都在工作。</translation>
    </message>
    <message>
        <source>A few long rows</source>
        <translation>少数很长的行</translation>
    </message>
    <message>
        <source>In a web graph most rows are short and a few are very long. These 512 rows have 6,320 entries.</source>
        <translation>在网页链接图中，大多数行很短，少数行极长。这 512 行共有 6,320 个非零元。</translation>
    </message>
    <message>
        <source>The longest row has 512. How many places does ELL need?</source>
        <translation>最长的一行有 512 个。ELL 需要多少个位置？</translation>
    </message>
    <message>
        <source>512 × 512 = 262,144, and 98% of them are padding. With a thread for each row, CSR suffers too: a warp is as slow as its longest row.</source>
        <translation>512 × 512 = 262,144 个，其中 98% 是填充。每行一个线程的 CSR 也受影响：线程束和它最长的那一行一样慢。</translation>
    </message>
    <message>
        <source>Share out the entries</source>
        <translation>平分非零元</translation>
    </message>
    <message>
        <source>The tuned rung gives every warp 256 entries, wherever the rows begin and end.</source>
        <translation>tuned 给每个线程束 256 个非零元，不论行从哪里开始、在哪里结束。</translation>
    </message>
    <message>
        <source>What must happen to a row that lies in two warps&apos; shares?</source>
        <translation>跨在两个线程束之间的行该怎么办？</translation>
    </message>
    <message>
        <source>Both add their part to y with an atomic. All other rows are plain stores, and no warp has more to do than another.</source>
        <translation>两者各用原子操作把自己的部分加到 y 上。其他行都是普通写入，没有哪个线程束比别的更忙。</translation>
    </message>
    <message>
        <source>Reading the Speed view</source>
        <translation>读懂“速度”视图</translation>
    </message>
    <message>
        <source>A small sum</source>
        <translation>小规模的加法</translation>
    </message>
    <message>
        <source>With no GPU, a time is estimated, and comes with a range. The Speed view has a bar for the time that each part of the GPU would need alone. We add 1,024 floats.</source>
        <translation>没有 GPU 时，耗时是估算的，并带有范围。“速度”视图用一根条形表示 GPU 每个部分单独需要的时间。我们把 1,024 个浮点数相加。</translation>
    </message>
    <message>
        <source>Which bar is the longest: arithmetic, memory, or something else?</source>
        <translation>哪根条形最长：运算、内存，还是别的？</translation>
    </message>
    <message>
        <source>Starting the kernel and learning that it has ended. At this size every kernel ties with every other, so compare kernels on large data.</source>
        <translation>启动核函数并得知它已结束。在这个尺寸下所有核函数都不分高下，所以要用大数据来比较核函数。</translation>
    </message>
    <message>
        <source>A large sum</source>
        <translation>大规模的加法</translation>
    </message>
    <message>
        <source>The same kernel, with 16 million floats in each vector.</source>
        <translation>同一个核函数，每个向量有一千六百万个浮点数。</translation>
    </message>
    <message>
        <source>Would it help to make the addition cheaper?</source>
        <translation>让加法更省时有用吗？</translation>
    </message>
    <message>
        <source>No. Each byte comes all the way from DRAM and is used once, so the pipes are equally wide. Only moving fewer bytes shortens the longest bar.</source>
        <translation>没用。每个字节都一路来自 DRAM，而且只用一次，所以各段管道一样宽。只有少搬字节才能缩短最长的条形。</translation>
    </message>
    <message>
        <source>The naive product</source>
        <translation>朴素的矩阵乘法</translation>
    </message>
    <message>
        <source>In a product of 1024 × 1024 matrices the threads ask for 8 GiB, although the two inputs hold only 8 MiB.</source>
        <translation>在 1024 × 1024 的矩阵乘法中，线程一共请求 8 GiB，而两个输入只有 8 MiB。</translation>
    </message>
    <message>
        <source>Is DRAM the limit again?</source>
        <translation>瓶颈还是 DRAM 吗？</translation>
    </message>
    <message>
        <source>No: follow the pipes down. The caches answer nearly everything, but each load still takes a pass through L1, and those passes are the limit.</source>
        <translation>不是：顺着管道往下看。几乎所有请求都由缓存应答，但每次读取仍要经过 L1 一轮，这些轮次就是瓶颈。</translation>
    </message>
    <message>
        <source>Tiles, and tiles in registers</source>
        <translation>分块，以及寄存器中的分块</translation>
    </message>
    <message>
        <source>The tiled product loads two values from shared memory for each multiply-add. In this one each thread keeps a small tile of outputs in registers.</source>
        <translation>分块矩阵乘法每做一次乘加，要从共享内存读取两个值。而在这个核函数中，每个线程把一小块输出保存在寄存器里。</translation>
    </message>
    <message>
        <source>The arithmetic is the same. Which bar shrinks most?</source>
        <translation>运算量相同。哪根条形缩短得最多？</translation>
    </message>
    <message>
        <source>That of shared memory: each loaded value now serves several multiply-adds. The grey bars are the tiled kernel&apos;s. Shorten the limit, and the next bar takes its place.</source>
        <translation>共享内存的那根：读到的每个值现在供好几次乘加使用。灰色条形属于分块核函数。缩短瓶颈之后，下一根条形就会取而代之。</translation>
    </message>
    <message>
        <source>Four counters</source>
        <translation>四个计数器</translation>
    </message>
    <message>
        <source>A million threads each make one atomic addition. First they are spread over 65,536 counters, and then over four.</source>
        <translation>一百万个线程各做一次原子加法。先分散到 65,536 个计数器上，再集中到四个上。</translation>
    </message>
    <message>
        <source>No. Updates of one place wait for each other, however many threads there are. Add within the block first, and update the counter once.</source>
        <translation>不同。无论有多少线程，对同一位置的更新都要互相等待。先在线程块内求和，再更新一次计数器。</translation>
    </message>
    <message>
        <source>What a line costs</source>
        <translation>一行代码的代价</translation>
    </message>
    <message>
        <source>Estimates rest on the machine code, which is what a GPU runs. This kernel multiplies on one line and divides on the next.</source>
        <translation>估算依据的是机器码，也就是 GPU 真正运行的代码。这个核函数一行做乘法，下一行做除法。</translation>
    </message>
    <message>
        <source>Each is one instruction of PTX. How many instructions of machine code is each?</source>
        <translation>两者在 PTX 中都是一条指令。在机器码中各是几条？</translation>
    </message>
    <message>
        <source>The product is one IMAD, and the quotient about twenty: a GPU has no instruction that divides integers. The last column counts the registers in use.</source>
        <translation>乘法是一条 IMAD，除法约二十条：GPU 没有整数除法指令。最后一列是正在使用的寄存器个数。</translation>
    </message>
    <message>
        <source>Stencils</source>
        <translation>模板计算</translation>
    </message>
    <message>
        <source>A point and its neighbours</source>
        <translation>一个点和它的邻点</translation>
    </message>
    <message>
        <source>Each point moves an eighth of the way towards each of its 4 neighbours, as heat spreads. One point holds 64, and all others 0.</source>
        <translation>就像热量扩散一样，每个点都向它的 4 个邻点各靠近八分之一。有一个点是 64，其余都是 0。</translation>
    </message>
    <message>
        <source>What does that point hold after one step?</source>
        <translation>一步之后，那个点是多少？</translation>
    </message>
    <message>
        <source>32, and each neighbour 8. The results go to a second array: in place, a thread might read a neighbour that has already moved.</source>
        <translation>是 32，每个邻点是 8。结果写入第二个数组：如果原地更新，线程可能读到已经变过的邻点。</translation>
    </message>
    <message>
        <source>A tile alone</source>
        <translation>只有分块</translation>
    </message>
    <message>
        <source>Five threads read each point. So each thread of a 32 × 8 block loads its own point into a tile, and takes its neighbours from there.</source>
        <translation>每个点会被五个线程读取。所以 32 × 8 的块中每个线程把自己的点载入分块，再从那里取邻点。</translation>
    </message>
    <message>
        <source>Which points come out wrong?</source>
        <translation>哪些点会算错？</translation>
    </message>
    <message>
        <source>Those along the tiles&apos; edges. Their neighbours belong to other blocks, and nobody in this one has loaded them.</source>
        <translation>分块边缘上的点。它们的邻点属于别的块，本块中没有线程载入过。</translation>
    </message>
    <message>
        <source>The halo</source>
        <translation>光环</translation>
    </message>
    <message>
        <source>The threads at the tile&apos;s edges now also load the ring of points around it: the halo.</source>
        <translation>现在，分块边缘的线程还载入它周围的一圈点：光环。</translation>
    </message>
    <message>
        <source>The block has 256 points. How many more does it load?</source>
        <translation>这个块有 256 个点。它要多载入多少个？</translation>
    </message>
    <message>
        <source>80: two rows of 32, and two columns of 8. The corners are nobody&apos;s neighbours. The larger the tile, the smaller the halo&apos;s share.</source>
        <translation>80 个：两行各 32 个，两列各 8 个。四个角不是任何点的邻点。分块越大，光环所占的比例越小。</translation>
    </message>
    <message>
        <source>Marching through the layers</source>
        <translation>逐层推进</translation>
    </message>
    <message>
        <source>In three dimensions a point also has a neighbour above and one below. Now a block walks up through 16 layers, with those two in registers.</source>
        <translation>在三维中，一个点还有上下两个邻点。现在一个块向上推进 16 层，把这两个邻点放在寄存器里。</translation>
    </message>
    <message>
        <source>The tiled kernel loads each point for three layers. How often is it loaded now?</source>
        <translation>分块内核要为三个层各读取每个点一次。现在要读几次？</translation>
    </message>
    <message>
        <source>Streams and overlap</source>
        <translation>流与重叠执行</translation>
    </message>
    <message>
        <source>One stream</source>
        <translation>一个流</translation>
    </message>
    <message>
        <source>We have eight independent products. Each is uploaded, computed and downloaded, and all of it goes into one stream.</source>
        <translation>我们有八个相互独立的矩阵乘法。每个都要上传、计算、下载，所有这些都放进同一个流。</translation>
    </message>
    <message>
        <source>While a product is computed, what do the copy engines do?</source>
        <translation>计算乘法的时候，复制引擎在做什么？</translation>
    </message>
    <message>
        <source>Nothing. A stream is a queue: each piece of work starts when the one before it has ended.</source>
        <translation>什么也不做。流就是队列：前一项工作结束，后一项才会开始。</translation>
    </message>
    <message>
        <source>Four streams</source>
        <translation>四个流</translation>
    </message>
    <message>
        <source>Now the products are dealt out to four streams, with cublasSetStream and cudaMemcpyAsync. The host&apos;s buffers are pinned.</source>
        <translation>现在用 cublasSetStream 和 cudaMemcpyAsync 把这些乘法分配到四个流中。主机的缓冲区是页锁定内存。</translation>
    </message>
    <message>
        <source>Is it four times as fast?</source>
        <translation>速度会是原来的四倍吗？</translation>
    </message>
    <message>
        <source>No, but it is faster. Uploads, products and downloads overlap, while uploads still wait for each other: they share one link.</source>
        <translation>不会，但确实更快了。上传、计算和下载相互重叠，而各次上传仍要彼此等待：它们共用一条链路。</translation>
    </message>
    <message>
        <source>Pageable memory</source>
        <translation>可分页内存</translation>
    </message>
    <message>
        <source>The same four streams, but the host&apos;s buffers come from malloc and not from cudaMallocHost.</source>
        <translation>还是这四个流，但主机的缓冲区来自 malloc，而不是 cudaMallocHost。</translation>
    </message>
    <message>
        <source>Does the overlap survive?</source>
        <translation>还能重叠吗？</translation>
    </message>
    <message>
        <source>Hardly. The driver passes pageable memory through a buffer of its own, and the host waits in each copy before it can queue the next.</source>
        <translation>几乎不能。驱动程序要通过自己的缓冲区中转可分页内存，主机每次复制都得等待，之后才能把下一次排入队列。</translation>
    </message>
    <message>
        <source>No copies now, and products so small that each fills only a few of the GPU&apos;s multiprocessors.</source>
        <translation>这次没有复制，而且每个乘法都很小，只占用 GPU 的少数几个 SM。</translation>
    </message>
    <message>
        <source>Can kernels overlap with each other?</source>
        <translation>核函数之间能重叠吗？</translation>
    </message>
    <message>
        <source>Yes, when they are in different streams and leave room. A kernel that fills the GPU by itself gains nothing.</source>
        <translation>能，只要它们在不同的流中，并且给彼此留有余地。一个核函数如果自己就占满了 GPU，就得不到任何好处。</translation>
    </message>
    <message>
        <source>Constant memory and device symbols</source>
        <translation>常量内存与设备符号</translation>
    </message>
    <message>
        <source>Variables on the device</source>
        <translation>设备上的变量</translation>
    </message>
    <message>
        <source>This kernel uses a table, a scale and an input that are none of them arguments. They are variables outside any function.</source>
        <translation>这个核函数用到一张表、一个系数和一个输入，但它们都不是参数，而是定义在函数之外的变量。</translation>
    </message>
    <message>
        <source>How does the host give them their values?</source>
        <translation>主机怎样给它们赋值？</translation>
    </message>
    <message>
        <source>By name, with cudaMemcpyToSymbol; cudaMemcpyFromSymbol reads one back. For a pointer, it copies the pointer and not the data.</source>
        <translation>用 cudaMemcpyToSymbol 按名称赋值；cudaMemcpyFromSymbol 则把值读回。对于指针，复制的是指针本身，而不是它指向的数据。</translation>
    </message>
    <message>
        <source>The table in constant memory</source>
        <translation>常量内存中的表</translation>
    </message>
    <message>
        <source>Each thread reads one input and one entry of the table. All 32 threads of a warp want the same entry.</source>
        <translation>每个线程读取一个输入和表中的一项。一个线程束的 32 个线程要的都是同一项。</translation>
    </message>
    <message>
        <source>How many loads from global memory does __constant__ save a warp?</source>
        <translation>__constant__ 能为一个线程束省下几次全局内存读取？</translation>
    </message>
    <message>
        <source>One. Constant memory has a cache of its own, which hands one value to a whole warp at once.</source>
        <translation>一次。常量内存有自己的缓存，能把一个值同时广播给整个线程束。</translation>
    </message>
    <message>
        <source>This kernel tries to keep a count in a __constant__ variable.</source>
        <translation>这个核函数想用一个 __constant__ 变量来计数。</translation>
    </message>
    <message>
        <source>What happens?</source>
        <translation>会发生什么？</translation>
    </message>
    <message>
        <source>It does not compile. Only the host writes constant memory, between launches. For a variable that kernels change, use __device__.</source>
        <translation>无法编译。常量内存只能由主机在两次启动之间写入。核函数要修改的变量，应使用 __device__。</translation>
    </message>
    <message>
        <source>We ask for a table of 20,000 floats in constant memory.</source>
        <translation>我们在常量内存中申请一张有 20,000 个 float 的表。</translation>
    </message>
    <message>
        <source>Does it fit?</source>
        <translation>放得下吗？</translation>
    </message>
    <message>
        <source>No. That is 80,000 bytes, and there are 64 KiB. A larger table belongs in global memory.</source>
        <translation>放不下。这要 80,000 字节，而常量内存只有 64 KiB。更大的表应放在全局内存中。</translation>
    </message>
    <message>
        <source>Tiling in shared memory</source>
        <translation>共享内存分块</translation>
    </message>
    <message>
        <source>One thread computes one element of a 32 × 32 product, straight from global memory.</source>
        <translation>每个线程直接从全局内存取数，计算 32 × 32 乘积中的一个元素。</translation>
    </message>
    <message>
        <source>A row of a and a column of b: 64 values. So each value is fetched 32 times over.</source>
        <translation>a 的一行加 b 的一列：64 个值。所以每个值都被重复读取 32 次。</translation>
    </message>
    <message>
        <source>Load a tile, then use it</source>
        <translation>先加载分块，再使用</translation>
    </message>
    <message>
        <source>Now a block of 16 × 16 threads first copies a tile of a and one of b into shared memory, one element of each per thread.</source>
        <translation>现在，16 × 16 的线程块先把 a 和 b 的各一个分块复制到共享内存，每个线程各复制一个元素。</translation>
    </message>
    <message>
        <source>Whose loads does a thread then depend on?</source>
        <translation>这样一来，一个线程要依赖哪些线程加载的数据？</translation>
    </message>
    <message>
        <source>What tiles save</source>
        <translation>分块省下了什么</translation>
    </message>
    <message>
        <source>We count the loads of the naive kernel and of this one, whose tiles are 16 × 16.</source>
        <translation>我们来数一数朴素核函数和这个核函数的读取次数，后者的分块是 16 × 16。</translation>
    </message>
    <message>
        <source>By what factor do the loads from global memory fall?</source>
        <translation>全局内存的读取次数会降到原来的几分之一？</translation>
    </message>
    <message>
        <source>By 16, the side of the tile: from 2,048 requests to 128. A count is not a time, though: the last step comes back to that.</source>
        <translation>十六分之一，16 正是分块的边长：请求从 2,048 次降到 128 次。不过次数不等于耗时：最后一步再谈这一点。</translation>
    </message>
    <message>
        <source>Without the first barrier</source>
        <translation>去掉第一个屏障</translation>
    </message>
    <message>
        <source>We take out the __syncthreads() between loading the tiles and using them.</source>
        <translation>我们去掉加载分块与使用分块之间的 __syncthreads()。</translation>
    </message>
    <message>
        <source>What can a fast warp see?</source>
        <translation>跑得快的线程束可能看到什么？</translation>
    </message>
    <message>
        <source>Parts of a tile that a slower warp has not loaded yet. That is a race: the result depends on which warp comes first.</source>
        <translation>分块中较慢的线程束还没来得及加载的部分。这就是竞争：结果取决于哪个线程束先到。</translation>
    </message>
    <message>
        <source>Without the second barrier</source>
        <translation>去掉第二个屏障</translation>
    </message>
    <message>
        <source>The first barrier is back. Now we take out the one at the end of the loop.</source>
        <translation>第一个屏障放回去了。现在我们去掉循环末尾的那一个。</translation>
    </message>
    <message>
        <source>Everything is loaded before it is read. What can still go wrong?</source>
        <translation>所有数据都是先加载、后读取。还会出什么错？</translation>
    </message>
    <message>
        <source>A fast warp starts the next round, and overwrites a tile that a slow one still reads. A GPU often gets it right all the same, until it does not.</source>
        <translation>快的线程束进入下一轮，覆盖了慢的线程束还在读的分块。GPU 往往照样能算对，但说不准哪一次就会出错。</translation>
    </message>
    <message>
        <source>What tiles buy</source>
        <translation>分块换来什么</translation>
    </message>
    <message>
        <source>With both barriers back, we estimate both kernels for matrices of 1024 × 1024.</source>
        <translation>恢复两个屏障后，我们对 1024 × 1024 的矩阵估算这两个核函数。</translation>
    </message>
    <message>
        <source>A sixteenth of the loads from global memory: is it 16 times as fast?</source>
        <translation>全局内存的读取只剩十六分之一：速度是原来的 16 倍吗？</translation>
    </message>
    <message>
        <source>About 1.5 times, on an H100. The L1 cache was answering most of those loads already. They are now loads from shared memory, through the same port.</source>
        <translation>在 H100 上约 1.5 倍。那些读取原本大多就由 L1 缓存应答。现在它们变成了对共享内存的读取，走的还是同一个端口。</translation>
    </message>
    <message>
        <source>Add two matrices, coalesced</source>
        <translation>矩阵相加与合并访问</translation>
    </message>
    <message>
        <source>Write c = a + b for matrices that are stored row by row. Blocks are 32 × 8 threads.</source>
        <translation>为按行存储的矩阵实现 c = a + b。线程块有 32 × 8 个线程。</translation>
    </message>
    <message>
        <source>The grid covers the columns along x and the rows along y. A warp&apos;s threads must touch neighbouring addresses.</source>
        <translation>网格沿 x 覆盖各列，沿 y 覆盖各行。一个线程束的线程必须访问相邻的地址。</translation>
    </message>
    <message>
        <source>Any shape</source>
        <translation>任意形状</translation>
    </message>
    <message>
        <source>Coalesced</source>
        <translation>合并访问</translation>
    </message>
    <message>
        <source>Add two vectors</source>
        <translation>向量相加</translation>
    </message>
    <message>
        <source>Write c = a + b, with one thread for each element.</source>
        <translation>实现 c = a + b，每个元素一个线程。</translation>
    </message>
    <message>
        <source>Every launch here has exactly n threads, but they come in blocks of different sizes. Work out each thread&apos;s element from blockIdx, blockDim and threadIdx.</source>
        <translation>这里每次启动都恰好有 n 个线程，但线程块的大小不同。请用 blockIdx、blockDim 和 threadIdx 算出每个线程的元素。</translation>
    </message>
    <message>
        <source>One block</source>
        <translation>一个线程块</translation>
    </message>
    <message>
        <source>Several blocks</source>
        <translation>多个线程块</translation>
    </message>
    <message>
        <source>Sum a block</source>
        <translation>线程块内求和</translation>
    </message>
    <message>
        <source>Each block of 256 threads is to add up its 256 elements, and write the sum to sums[blockIdx.x]. The last block may have fewer.</source>
        <translation>每个线程块有 256 个线程，要把自己的 256 个元素相加，并把和写入 sums[blockIdx.x]。最后一个块的元素可能较少。</translation>
    </message>
    <message>
        <source>Add in a tree in shared memory, and keep the threads that are at work side by side.</source>
        <translation>在共享内存中按树形相加，并让仍在工作的线程彼此相邻。</translation>
    </message>
    <message>
        <source>Any length</source>
        <translation>任意长度</translation>
    </message>
    <message>
        <source>A tree that keeps warps together</source>
        <translation>不拆散线程束的树</translation>
    </message>
    <message>
        <source>The sum is to be made in rounds, with a barrier between them.</source>
        <translation>求和应分轮进行，各轮之间有屏障。</translation>
    </message>
    <message>
        <source>Too many warps have both working and resting threads. Add the upper half to the lower.</source>
        <translation>太多线程束里既有工作的线程又有空闲的线程。请把后一半加到前一半上。</translation>
    </message>
    <message>
        <source>A filter in constant memory</source>
        <translation>常量内存中的滤波器</translation>
    </message>
    <message>
        <source>Smooth a signal: out[i] is the sum of weights[j] · in[i + j − 2] for j from 0 to 4. Beyond either end the signal counts as 0.</source>
        <translation>平滑一段信号：out[i] 是 j 从 0 到 4 的 weights[j] · in[i + j − 2] 之和。两端之外的信号按 0 计。</translation>
    </message>
    <message>
        <source>The host has already copied the five weights to constant memory.</source>
        <translation>主机已经把五个权重复制到常量内存。</translation>
    </message>
    <message>
        <source>Even weights</source>
        <translation>对称的权重</translation>
    </message>
    <message>
        <source>Any weights, any length</source>
        <translation>任意权重，任意长度</translation>
    </message>
    <message>
        <source>More elements than threads</source>
        <translation>元素比线程多</translation>
    </message>
    <message>
        <source>Write c = a + b for a grid that may be far smaller than the data, or larger.</source>
        <translation>实现 c = a + b，网格可能远小于数据，也可能更大。</translation>
    </message>
    <message>
        <source>Let each thread loop, and keep neighbouring threads on neighbouring elements.</source>
        <translation>让每个线程循环处理，并让相邻的线程处理相邻的元素。</translation>
    </message>
    <message>
        <source>Any grid</source>
        <translation>任意网格</translation>
    </message>
    <message>
        <source>Neighbours stay together</source>
        <translation>相邻线程访问相邻元素</translation>
    </message>
    <message>
        <source>One step of heat</source>
        <translation>热扩散的一步</translation>
    </message>
    <message>
        <source>Each inner point moves towards its four neighbours: out = in + Σ(neighbour − in)/8. The points of the boundary are copied. Blocks are 32 × 8 threads, with x along a row.</source>
        <translation>每个内部点向它的四个邻点靠近：out = in + Σ(neighbour − in)/8。边界上的点原样复制。线程块有 32 × 8 个线程，x 沿着行的方向。</translation>
    </message>
    <message>
        <source>First make it right. Then let each block load its tile into shared memory, with a halo of the points around it.</source>
        <translation>先做到正确。然后让每个线程块把自己的分块连同周围一圈的点（光环）载入共享内存。</translation>
    </message>
    <message>
        <source>A tile with a halo</source>
        <translation>带光环的分块</translation>
    </message>
    <message>
        <source>Each value is to be read from global memory once for each block that needs it.</source>
        <translation>每个值应只被需要它的线程块从全局内存各读取一次。</translation>
    </message>
    <message>
        <source>Rows with a pitch</source>
        <translation>带行跨距的行</translation>
    </message>
    <message>
        <source>Write out = in + row − column for two images from cudaMallocPitch. The grid covers the columns along x and the rows along y.</source>
        <translation>为 cudaMallocPitch 分配的两幅图像实现 out = in + row − column。网格沿 x 覆盖各列，沿 y 覆盖各行。</translation>
    </message>
    <message>
        <source>A pitch is the distance from one row to the next, in bytes.</source>
        <translation>行跨距（pitch）是从一行到下一行的距离，以字节计。</translation>
    </message>
    <message>
        <source>Rows that fill their pitch</source>
        <translation>恰好填满行跨距的行</translation>
    </message>
    <message>
        <source>Padded rows</source>
        <translation>带填充的行</translation>
    </message>
    <message>
        <source>A histogram with private copies</source>
        <translation>使用私有副本的直方图</translation>
    </message>
    <message>
        <source>Count how often each value from 0 to bins − 1 occurs, and skip the others. There are 256 bins at the most, and counts starts as zeros. The grid may be smaller than the data.</source>
        <translation>统计 0 到 bins − 1 的每个值出现的次数，跳过其他值。最多有 256 个区间，counts 起初全为零。网格可能小于数据。</translation>
    </message>
    <message>
        <source>First make it right. Then let each block count in shared memory, and add its copy to counts at the end.</source>
        <translation>先做到正确。然后让每个线程块在共享内存中计数，最后把自己的副本加到 counts 上。</translation>
    </message>
    <message>
        <source>No count is lost</source>
        <translation>不丢失计数</translation>
    </message>
    <message>
        <source>Values without a bin</source>
        <translation>不属于任何区间的值</translation>
    </message>
    <message>
        <source>Scale and add, at any length</source>
        <translation>任意长度的缩放相加</translation>
    </message>
    <message>
        <source>Write y = alpha · x + y, with one thread for each element.</source>
        <translation>实现 y = alpha · x + y，每个元素一个线程。</translation>
    </message>
    <message>
        <source>The grid is rounded up to whole blocks, so the last block may have threads to spare. They must touch nothing.</source>
        <translation>网格向上取整到整数个线程块，所以最后一个块可能有多余的线程。它们不得访问任何数据。</translation>
    </message>
    <message>
        <source>Whole blocks</source>
        <translation>完整的线程块</translation>
    </message>
    <message>
        <source>Threads to spare</source>
        <translation>有多余的线程</translation>
    </message>
    <message>
        <source>A scan in three launches</source>
        <translation>三次启动完成扫描</translation>
    </message>
    <message>
        <source>An inclusive scan of many blocks takes three launches: scanBlocks scans each block and notes its total, the same kernel scans the totals, and addOffsets adds to each block the total of all blocks before it.</source>
        <translation>对多个线程块做包含式扫描需要三次启动：scanBlocks 扫描每个块并记下它的总和，同一个核函数再扫描这些总和，最后 addOffsets 给每个块加上它之前所有块的总和。</translation>
    </message>
    <message>
        <source>Write both kernels, for blocks of 64 threads. Each launch is checked on its own.</source>
        <translation>请写出这两个核函数，线程块有 64 个线程。每次启动单独检查。</translation>
    </message>
    <message>
        <source>Scan each block</source>
        <translation>扫描每个块</translation>
    </message>
    <message>
        <source>Scan the totals</source>
        <translation>扫描各块的总和</translation>
    </message>
    <message>
        <source>Add the offsets</source>
        <translation>加上偏移量</translation>
    </message>
    <message>
        <source>A warp for each sparse row</source>
        <translation>每个稀疏行一个线程束</translation>
    </message>
    <message>
        <source>Write y = a · x for a sparse matrix. Row r has the entries from starts[r] up to, but without, starts[r + 1]. Entry e has the value a[e], and lies in the column indices[e].</source>
        <translation>为稀疏矩阵实现 y = a · x。第 r 行的非零元从 starts[r] 起，到 starts[r + 1] 之前为止。第 e 个非零元的值是 a[e]，位于第 indices[e] 列。</translation>
    </message>
    <message>
        <source>A block of 128 threads takes four rows. Let the lanes of a warp share their row&apos;s entries.</source>
        <translation>一个 128 线程的块处理四行。让线程束的各通道分担本行的非零元。</translation>
    </message>
    <message>
        <source>Short rows and long ones</source>
        <translation>短行与长行</translation>
    </message>
    <message>
        <source>The lanes share the work</source>
        <translation>各通道分担工作</translation>
    </message>
    <message>
        <source>All 32 lanes are to share the reading of a row.</source>
        <translation>全部 32 个通道应分担一行的读取。</translation>
    </message>
    <message>
        <source>A tiled matrix product</source>
        <translation>分块矩阵乘法</translation>
    </message>
    <message>
        <source>The kernel computes c = a · b, where a is m × k and b is k × n, straight from global memory. Blocks are 16 × 16 threads.</source>
        <translation>这个核函数直接从全局内存计算 c = a · b，其中 a 是 m × k，b 是 k × n。线程块有 16 × 16 个线程。</translation>
    </message>
    <message>
        <source>Make each block load tiles of a and b into shared memory, and compute from those. The sizes need not be multiples of 16.</source>
        <translation>让每个线程块把 a 和 b 的分块载入共享内存，再用它们计算。规模不一定是 16 的倍数。</translation>
    </message>
    <message>
        <source>Whole tiles</source>
        <translation>完整的分块</translation>
    </message>
    <message>
        <source>Ragged edges</source>
        <translation>不整齐的边缘</translation>
    </message>
    <message>
        <source>The sums are to be made from tiles in shared memory.</source>
        <translation>应当用共享内存中的分块来求和。</translation>
    </message>
    <message>
        <source>A fast transpose</source>
        <translation>快速转置</translation>
    </message>
    <message>
        <source>The kernel transposes a matrix, but its writes are scattered. A block of 32 × 8 threads takes a tile of 32 × 32 elements.</source>
        <translation>这个核函数能转置矩阵，但它的写入是分散的。一个 32 × 8 的线程块处理一个 32 × 32 的分块。</translation>
    </message>
    <message>
        <source>Turn the tile round in shared memory, so that both the reads and the writes are coalesced. Then get rid of the bank conflicts.</source>
        <translation>在共享内存中转置分块，使读取和写入都是合并访问。然后消除存储体冲突。</translation>
    </message>
    <message>
        <source>No bank conflicts</source>
        <translation>没有存储体冲突</translation>
    </message>
    <message>
        <source>Sum a row with shuffles</source>
        <translation>用洗牌指令对一行求和</translation>
    </message>
    <message>
        <source>Each warp is to add up one row of a matrix, and write the sum to sums[row]. A block of 128 threads takes four rows.</source>
        <translation>每个线程束要把矩阵的一行相加，并把和写入 sums[row]。一个 128 线程的块处理四行。</translation>
    </message>
    <message>
        <source>Let the lanes read neighbouring columns, and join their sums with __shfl_down_sync. Use no shared memory and no atomics.</source>
        <translation>让各通道读取相邻的列，再用 __shfl_down_sync 合并它们的和。不要使用共享内存和原子操作。</translation>
    </message>
    <message>
        <source>With shuffles alone</source>
        <translation>只用洗牌指令</translation>
    </message>
    <message>
        <source>The lanes are to pass their sums in registers, not in shared memory.</source>
        <translation>各通道应通过寄存器传递它们的和，而不是通过共享内存。</translation>
    </message>
    <message>
        <source>The lanes are to pass their sums in registers, not by atomics.</source>
        <translation>各通道应通过寄存器传递它们的和，而不是通过原子操作。</translation>
    </message>
    <message>
        <source>A whole program</source>
        <translation>一个完整程序</translation>
    </message>
    <message>
        <source>The program makes n numbers, and is to square them on the GPU. The kernel is written, and the host&apos;s side is yours.</source>
        <translation>程序生成 n 个数，要在 GPU 上求它们的平方。核函数已经写好，主机端由你完成。</translation>
    </message>
    <message>
        <source>Allocate device memory, copy the numbers there, launch enough blocks, copy the result back, and free the memory.</source>
        <translation>分配设备内存，把数复制过去，启动足够多的线程块，把结果复制回来，再释放内存。</translation>
    </message>
    <message>
        <source>The squares are to come from a kernel.</source>
        <translation>平方应由核函数算出。</translation>
    </message>
    <message>
        <source>Nothing is left behind</source>
        <translation>不留下任何内存</translation>
    </message>
    <message>
        <source>Some labels do not fit. Try a wider figure, or smaller type.</source>
        <translation>有些标签放不下。请加宽图，或缩小字号。</translation>
    </message>
    <message>
        <source>&amp;Name and notes…</source>
        <translation>名称与备注(&amp;N)…</translation>
    </message>
    <message>
        <source>Name and notes of run %1</source>
        <translation>运行 %1 的名称与备注</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Ctrl+click opens the glossary.</source>
        <translation>按住 Ctrl 单击可打开术语表。</translation>
    </message>
    <message>
        <source>“%1” is not one of say, picture, ask, code, answer, try, run, estimate, exec, check, view, select and needs. To go on with the line before, indent this one.</source>
        <translation>“%1”不是 say、picture、ask、code、answer、try、run、estimate、exec、check、view、select、needs 之一。若要接着上一行写，请缩进这一行。</translation>
    </message>
    <message>
        <source>Thread 5 of block 2, since 2 × 8 + 5 = 21.</source>
        <translation>块 2 的线程 5，因为 2 × 8 + 5 = 21。</translation>
    </message>
    <message>
        <source>Click any other element to find its thread.</source>
        <translation>单击其他任意元素，就能找到它的线程。</translation>
    </message>
    <message>
        <source>Yes: on an H100 it draws level.</source>
        <translation>能：在 H100 上与它持平。</translation>
    </message>
    <message>
        <source>Click a bar to open that kernel: its first lines say what it adds.</source>
        <translation>点击一个条形即可打开那个核函数，开头几行说明了它新增的内容。</translation>
    </message>
    <message>
        <source>On those of its whole row and its whole column of threads. So all wait at the first barrier until the tiles are full.</source>
        <translation>依赖与它同行和同列的所有线程。所以大家都要在第一个屏障处等待，直到分块装满。</translation>
    </message>
    <message>
        <source>Press Play.</source>
        <translation>请点击“播放”。</translation>
    </message>
    <message>
        <source>the numbers alone</source>
        <translation>只看数字</translation>
    </message>
    <message>
        <source>The first values: %1</source>
        <translation>前几个值：%1</translation>
    </message>
    <message>
        <source>%1, and so on</source>
        <translation>%1，依此类推</translation>
    </message>
    <message>
        <source>Clocks, errors and kinds of function</source>
        <translation>计时、错误与函数的种类</translation>
    </message>
    <message>
        <source>A write far out of range</source>
        <translation>一次远远越界的写入</translation>
    </message>
    <message>
        <source>Which of these functions could the CPU call too?</source>
        <translation>这些函数中，哪一个 CPU 也能调用？</translation>
    </message>
    <message>
        <source>square: it is marked __host__ __device__, and so is compiled twice. Here thread 3 computes 3 × 3 + 1.</source>
        <translation>square：它标有 __host__ __device__，因此会编译两次。这里线程 3 计算 3 × 3 + 1。</translation>
    </message>
    <message>
        <source>A kernel with a result</source>
        <translation>带返回值的核函数</translation>
    </message>
    <message>
        <source>A crowded bin</source>
        <translation>拥挤的区间</translation>
    </message>
    <message>
        <source>Four, and so a 64th of the clearing and handing in. This is coarsening. Here it goes too far: 4 blocks cannot fill a GPU, so it is slower.</source>
        <translation>四份，因此清零和上交的工作只剩 1/64。这就是线程粗化。这里做过了头：4 个块填不满 GPU，所以反而更慢。</translation>
    </message>
    <message>
        <source>A tree of additions</source>
        <translation>加法树</translation>
    </message>
    <message>
        <source>Why does this call of geam transpose a?</source>
        <translation>为什么这次 geam 调用能把 a 转置？</translation>
    </message>
    <message>
        <source>It computes 1 × Aᵀ + 0 × B. On a large matrix it moves data nearly as fast as a plain copy.</source>
        <translation>它计算的是 1 × Aᵀ + 0 × B。对大矩阵，它搬运数据几乎和普通复制一样快。</translation>
    </message>
    <message>
        <source>The first that takes them all, since each descriptor is valid by itself. Ask cuDNN for the output&apos;s shape.</source>
        <translation>第一个同时接收所有描述符的调用，因为每个描述符单独看都有效。输出的形状应向 cuDNN 询问。</translation>
    </message>
    <message>
        <source>A residual block</source>
        <translation>残差块</translation>
    </message>
    <message>
        <source>2,000 numbers</source>
        <translation>2,000 个数</translation>
    </message>
    <message>
        <source>One block for everything</source>
        <translation>一个块包办一切</translation>
    </message>
    <message>
        <source>One block of 40 × 40</source>
        <translation>一个 40 × 40 的块</translation>
    </message>
    <message>
        <source>It falls several times over, for the same arithmetic. A product this small is now one block, and so is slower: the next step times a large one.</source>
        <translation>算术量不变，加载次数却降到几分之一。这么小的乘积现在只有一个块，所以反而更慢：下一步给大的乘积计时。</translation>
    </message>
    <message>
        <source>Wider rows</source>
        <translation>更宽的行</translation>
    </message>
    <message>
        <source>No. One warp may change its sums before the other has read them. A round must read, wait, and only then write.</source>
        <translation>不对。一个线程束可能在另一个读取之前就改动了自己的和。每一轮都必须先读，再等待，然后才写。</translation>
    </message>
    <message>
        <source>It halves the loads, since the input is read once. But the carries travel in single file, which is slow: the tuned rung looks back past blocks that are not yet done.</source>
        <translation>加载减半，因为输入只读一次。但进位只能逐个传递，所以很慢：调优版本会越过尚未完成的块向前查看。</translation>
    </message>
    <message>
        <source>About once: 18 layers for 16 results. Only the halos are still loaded twice. That pays on a large grid; this small one now has too few blocks to fill a GPU.</source>
        <translation>大约一次：16 层结果加载 18 层。只有光环仍会加载两次。这在大网格上才划算；这个小网格现在的块太少，填不满 GPU。</translation>
    </message>
    <message>
        <source>Small products</source>
        <translation>小的乘积</translation>
    </message>
    <message>
        <source>A count in constant memory</source>
        <translation>在常量内存中计数</translation>
    </message>
    <message>
        <source>A large table</source>
        <translation>一张大表</translation>
    </message>
    <message>
        <source>How many values does a thread read? How often do all threads together read each value of `a`?</source>
        <translation>一个线程读取多少个值？所有线程合起来，`a` 的每个值被读取多少次？</translation>
    </message>
    <message>
        <source>This run was recorded on %1.</source>
        <translation>这次运行是在 %1 上录制的。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s compiler is ready, in %1.</source>
        <translation>NVIDIA 的编译器已就绪，位于 %1。</translation>
    </message>
    <message>
        <source>Nothing was fetched. To agree, add --yes.</source>
        <translation>未下载任何内容。如果同意，请加上 --yes。</translation>
    </message>
    <message>
        <source>Nothing was fetched.</source>
        <translation>未下载任何内容。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s compiler is here already, so nothing was fetched.</source>
        <translation>NVIDIA 的编译器已经存在，因此未下载任何内容。</translation>
    </message>
    <message>
        <source>The library chose the algorithm. Set algorithm to search, to time its others too.</source>
        <translation>算法由库自行选择。把 algorithm 设为 search，可同时测量它的其他算法。</translation>
    </message>
    <message>
        <source>Algorithms timed: %1. The library&apos;s own choice is the fastest, at %2.</source>
        <translation>已计时的算法：%1 个。库自己的选择最快，用时 %2。</translation>
    </message>
    <message>
        <source>Algorithms timed: %1. The fastest takes %2, and the library&apos;s own choice %3.</source>
        <translation>已计时的算法：%1 个。最快的用时 %2，库自己的选择用时 %3。</translation>
    </message>
    <message>
        <source>Not shown: %1 more, none of them among the fastest. The view&apos;s CSV has all.</source>
        <translation>另有 %1 个未显示，都不在最快之列。此视图的 CSV 包含全部。</translation>
    </message>
    <message>
        <source>Fetch NVIDIA&apos;s compiler…</source>
        <translation>下载 NVIDIA 的编译器…</translation>
    </message>
    <message>
        <source>Estimates or whole programs need a part of NVIDIA&apos;s compiler that is missing, or unfit for this system.</source>
        <translation>估算或完整程序需要 NVIDIA 编译器的某个部分，但它缺失或不适用于本系统。</translation>
    </message>
    <message>
        <source>Fetch NVIDIA&apos;s compiler</source>
        <translation>下载 NVIDIA 的编译器</translation>
    </message>
    <message>
        <source>Agree and fetch</source>
        <translation>同意并下载</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>暂不</translation>
    </message>
    <message>
        <source>%1 was not found. %2</source>
        <translation>未找到 %1。%2</translation>
    </message>
    <message>
        <source>Estimates and machine code.</source>
        <translation>估算和机器码。</translation>
    </message>
    <message>
        <source>%1 A kernel and its device functions alone need no nvcc.</source>
        <translation>%1 如果只有核函数及其设备函数，则不需要 nvcc。</translation>
    </message>
    <message>
        <source>NVRTC, which compiles the kernels, was not found. %1</source>
        <translation>未找到用于编译核函数的 NVRTC。%1</translation>
    </message>
    <message>
        <source>The CUDA headers, such as cuda_fp16.h, were not found. %1</source>
        <translation>未找到 cuda_fp16.h 等 CUDA 头文件。%1</translation>
    </message>
    <message>
        <source>To fetch NVIDIA&apos;s compiler, which needs no GPU, run warpglass-cli fetch or use the window&apos;s Run menu. Or install the CUDA Toolkit %1, and set CUDA_HOME to its folder.</source>
        <translation>要下载 NVIDIA 的编译器（不需要 GPU），请运行 warpglass-cli fetch 或使用窗口的“运行”菜单。也可以安装 CUDA Toolkit %1，并把 CUDA_HOME 设为它的文件夹。</translation>
    </message>
    <message>
        <source>%1 cannot compile host code here: its headers clash with those of glibc %2, which CUDA 13.2&apos;s do not. %3</source>
        <translation>%1 在这里无法编译主机代码：它的头文件与 glibc %2 的冲突，而 CUDA 13.2 的不会。%3</translation>
    </message>
    <message>
        <source>%1 is not of CUDA %2, which this Warpglass was built for. %3</source>
        <translation>%1 不属于 CUDA %2，而这个 Warpglass 是为该版本构建的。%3</translation>
    </message>
    <message>
        <source>nvcc, which compiles host code, was not found. %1</source>
        <translation>未找到用于编译主机代码的 nvcc。%1</translation>
    </message>
    <message>
        <source>%1 could not be unpacked, so nothing was installed: %2.</source>
        <translation>无法解压 %1，因此未安装任何内容：%2。</translation>
    </message>
    <message>
        <source>Fetching needs curl, which was not found. Install it.</source>
        <translation>下载需要 curl，但未找到。请安装它。</translation>
    </message>
    <message>
        <source>%1 could not be fetched, so nothing was installed. Check the network, or name a mirror of conda-forge in WARPGLASS_MIRROR. %2</source>
        <translation>无法下载 %1，因此未安装任何内容。请检查网络，或在 WARPGLASS_MIRROR 中指定 conda-forge 的镜像。%2</translation>
    </message>
    <message>
        <source>What came for %1 is not that file: its size or its checksum differs, so nothing was installed. A network that wants you to log in can cause this.</source>
        <translation>收到的内容不是 %1：大小或校验和不符，因此未安装任何内容。需要登录的网络可能导致这种情况。</translation>
    </message>
    <message>
        <source>Another Warpglass is fetching the compiler. Wait until it has finished.</source>
        <translation>另一个 Warpglass 正在下载编译器。请等它完成。</translation>
    </message>
    <message>
        <source>Fetched %1 of %2</source>
        <translation>已下载 %1，共 %2</translation>
    </message>
    <message>
        <source>Programs that are not your own cannot be confined here. %1</source>
        <translation>在这里无法隔离运行别人的程序。%1</translation>
    </message>
    <message>
        <source>Warpglass compiles with NVIDIA&apos;s compiler, which it does not come with. It can fetch %1 from %2 into %3. That needs no GPU and no administrator. NVIDIA&apos;s licence applies: https://docs.nvidia.com/cuda/eula</source>
        <translation>Warpglass 使用 NVIDIA 的编译器，但不自带它。可以从 %2 下载 %1 到 %3，不需要 GPU，也不需要管理员权限。适用 NVIDIA 的许可协议：https://docs.nvidia.com/cuda/eula</translation>
    </message>
    <message>
        <source>The compiler is fetched only for x86-64. Install the CUDA Toolkit %1.</source>
        <translation>只能为 x86-64 下载编译器。请安装 CUDA Toolkit %1。</translation>
    </message>
    <message>
        <source>The compiler needs a folder to stay in. Set HOME or XDG_DATA_HOME.</source>
        <translation>编译器需要一个存放的文件夹。请设置 HOME 或 XDG_DATA_HOME。</translation>
    </message>
    <message>
        <source>Cannot install in %1: %2.</source>
        <translation>无法安装到 %1：%2。</translation>
    </message>
    <message>
        <source>The GPU has no room for the workspace.</source>
        <translation>GPU 没有足够的内存容纳工作空间。</translation>
    </message>
    <message>
        <source>%1&apos;s workspace</source>
        <translation>%1 的工作空间</translation>
    </message>
    <message>
        <source>The NVIDIA driver runs CUDA %1 at most, and Warpglass needs CUDA %2: install driver %3 or newer.</source>
        <translation>NVIDIA 驱动最高支持 CUDA %1，而 Warpglass 需要 CUDA %2：请安装 %3 或更新的驱动。</translation>
    </message>
    <message>
        <source>The %1 has compute capability %2.%3, and Warpglass needs 7.5 or more.</source>
        <translation>%1 的计算能力为 %2.%3，而 Warpglass 需要 7.5 或更高。</translation>
    </message>
    <message>
        <source>On a machine with an NVIDIA GPU, install driver %1 or newer.</source>
        <translation>在有 NVIDIA GPU 的机器上，请安装 %1 或更新的驱动。</translation>
    </message>
    <message>
        <source>The cub implementations, on a GPU.</source>
        <translation>在 GPU 上运行 cub 实现。</translation>
    </message>
    <message>
        <source>The cusparse implementation, on a GPU.</source>
        <translation>在 GPU 上运行 cusparse 实现。</translation>
    </message>
    <message>
        <source>Its indices have 16 bits.</source>
        <translation>它的索引是 16 位的。</translation>
    </message>
    <message>
        <source>It multiplies integers.</source>
        <translation>它做的是整数乘法。</translation>
    </message>
    <message>
        <source>It has no product of a matrix of %1 and a vector of %2 that gives %3 and is added up in %4.</source>
        <translation>它没有 %1 矩阵与 %2 向量相乘、结果为 %3 且以 %4 累加的乘积。</translation>
    </message>
    <message>
        <source>%1 has %2 values, but op(A) is %3 × %4, so it needs %5.</source>
        <translation>%1 有 %2 个值，但 op(A) 是 %3 × %4，所以需要 %5 个。</translation>
    </message>
    <message>
        <source>Its algorithm is for another format than compressed rows.</source>
        <translation>它的算法不适用于压缩行格式。</translation>
    </message>
    <message>
        <source>Only a complex matrix can be conjugated.</source>
        <translation>只有复数矩阵才能取共轭。</translation>
    </message>
    <message>
        <source>Its offsets and its columns must be of one type.</source>
        <translation>它的行偏移和列索引必须是同一类型。</translation>
    </message>
    <message>
        <source>Its arguments are not those that Warpglass was built for.</source>
        <translation>它的参数与构建 Warpglass 时所针对的不同。</translation>
    </message>
    <message>
        <source>These round the inputs to a narrower type.</source>
        <translation>这些算法会把输入舍入为更窄的类型。</translation>
    </message>
    <message>
        <source>These add up parts of a sum in %1, not in %2.</source>
        <translation>这些算法以 %1 而不是 %2 累加部分和。</translation>
    </message>
    <message>
        <source>These use tensor cores, which round f32 factors to TF32.</source>
        <translation>这些算法使用张量核心，会把 f32 因子舍入为 TF32。</translation>
    </message>
    <message>
        <source>These use tensor cores, and math is fma.</source>
        <translation>这些算法使用张量核心，而 math 是 fma。</translation>
    </message>
    <message>
        <source>from cublasLtCreate</source>
        <translation>来自 cublasLtCreate</translation>
    </message>
    <message>
        <source>how to multiply</source>
        <translation>如何相乘</translation>
    </message>
    <message>
        <source>what beta scales</source>
        <translation>beta 所缩放的对象</translation>
    </message>
    <message>
        <source>where each tensor lies</source>
        <translation>各张量所在的位置</translation>
    </message>
    <message>
        <source>cuBLAS&apos;s own choice, or the fastest of that and cuBLASLt&apos;s algorithms, as measured.</source>
        <translation>cuBLAS 自己的选择，或它与 cuBLASLt 各算法中实测最快的一个。</translation>
    </message>
    <message>
        <source>Only a GPU can time the library&apos;s algorithms, so nothing was searched: this is the plain call.</source>
        <translation>只有 GPU 才能为库的算法计时，所以没有进行搜索：这是普通的调用。</translation>
    </message>
    <message>
        <source>cuDNN&apos;s first guess, one by name, or the fastest of those and the graph API&apos;s plans, as measured.</source>
        <translation>cuDNN 的首选、按名称指定的一个，或它们与图 API 各执行计划中实测最快的一个。</translation>
    </message>
    <message>
        <source>A double-buffered matrix product that gathers its own patches.</source>
        <translation>双缓冲的矩阵乘法，自行收集图像区域。</translation>
    </message>
    <message>
        <source>A thread keeps a column of inputs in registers, for all the windows that overlap it.</source>
        <translation>每个线程把一列输入留在寄存器中，供所有与之重叠的窗口使用。</translation>
    </message>
    <message>
        <source>Transforms tiles and filters so that they need fewer multiplications.</source>
        <translation>对分块和卷积核做变换，以减少乘法次数。</translation>
    </message>
    <message>
        <source>For few channels: the tensor cores&apos; operands come straight from rows of x.</source>
        <translation>适用于通道很少的层：张量核心的操作数直接取自 x 的各行。</translation>
    </message>
    <message>
        <source>For small layers: all taps share one copy of a patch, and warps share out its channels.</source>
        <translation>适用于小的层：所有采样点共用图像区域的同一份副本，各线程束分担它的通道。</translation>
    </message>
    <message>
        <source>For few tiles: the blocks of a cluster share out a tile&apos;s channels.</source>
        <translation>适用于分块很少的情形：一个线程块簇中的各线程块分担一个分块的通道。</translation>
    </message>
    <message>
        <source>%1 needs the layout nchw. Choose tuned.</source>
        <translation>%1 需要 nchw 布局。请选择 tuned。</translation>
    </message>
    <message>
        <source>gathered needs r + s to be at most %1, and the filter is %2 × %3. Choose tuned.</source>
        <translation>gathered 要求 r + s 不超过 %1，而卷积核是 %2 × %3。请选择 tuned。</translation>
    </message>
    <message>
        <source>sliding keeps up to %1 rows of x in registers, for a filter of up to %2 taps. This layer needs %3 rows and %4 taps. Choose tuned.</source>
        <translation>sliding 最多在寄存器中保存 x 的 %1 行，卷积核最多 %2 个采样点。这一层需要 %3 行和 %4 个采样点。请选择 tuned。</translation>
    </message>
    <message>
        <source>winograd needs a square filter from 2 × 2 to 5 × 5, not %1 × %2. Choose tuned.</source>
        <translation>winograd 需要 2 × 2 到 5 × 5 的方形卷积核，而不是 %1 × %2。请选择 tuned。</translation>
    </message>
    <message>
        <source>winograd needs %1 = 1, not %2. Choose tuned.</source>
        <translation>winograd 要求 %1 = 1，而不是 %2。请选择 tuned。</translation>
    </message>
    <message>
        <source>Transformed for winograd, a tensor would have more than %1 elements. Choose tuned.</source>
        <translation>经 winograd 变换后，某个张量的元素将超过 %1 个。请选择 tuned。</translation>
    </message>
    <message>
        <source>strips takes up to %1 channels, not %2. Choose tuned.</source>
        <translation>strips 最多支持 %1 个通道，不能是 %2 个。请选择 tuned。</translation>
    </message>
    <message>
        <source>strips needs dilation_w = 1, not %1. Choose tuned.</source>
        <translation>strips 要求 dilation_w = 1，不能是 %1。请选择 tuned。</translation>
    </message>
    <message>
        <source>With the layout nchw, patches needs a multiple of 8 channels in each group, and groups = %1 leaves %2. Choose tuned.</source>
        <translation>在 nchw 布局下，patches 要求每组通道数是 8 的倍数，而 groups = %1 时每组有 %2 个。请选择 tuned。</translation>
    </message>
    <message>
        <source>This rung takes %1 up to %2, not %3. Choose tuned.</source>
        <translation>这一级实现的 %1 最大为 %2，不能是 %3。请选择 tuned。</translation>
    </message>
    <message>
        <source>This rung keeps filters and the inputs under them in shared memory, where those of %1 × %2 taps do not fit. Choose tuned.</source>
        <translation>这一级实现把卷积核及其覆盖的输入放在共享内存中，而 %1 × %2 个采样点时那里放不下。请选择 tuned。</translation>
    </message>
    <message>
        <source>The same, with tiles and clusters that give every multiprocessor an equal share.</source>
        <translation>同上，但分块和线程块簇的大小使每个多处理器分到相同的工作量。</translation>
    </message>
    <message>
        <source>For few rows or columns: small, deep tiles, whose warps share out the terms.</source>
        <translation>适用于行数或列数很少的情形：分块小而深，各线程束分担求和项。</translation>
    </message>
    <message>
        <source>The tensor cores for f64, which also take f32 once it is widened.</source>
        <translation>用于 f64 的张量核心；f32 扩宽后也可使用。</translation>
    </message>
    <message>
        <source>Install the library for CUDA %1, and set CUDA_HOME to its folder.</source>
        <translation>请安装适用于 CUDA %1 的该库，并把 CUDA_HOME 设为它的文件夹。</translation>
    </message>
    <message>
        <source>%1 is a block of %2 bytes on the host&apos;s heap, but the copy reaches %3 bytes into it.</source>
        <translation>%1是主机堆上一块 %2 字节的内存，但这次复制涉及其中 %3 字节。</translation>
    </message>
    <message>
        <source>Make the host&apos;s array as long as the copy. malloc counts bytes, so multiply by the sizeof of an element; new and std::vector count elements.</source>
        <translation>让主机数组与复制的长度一致。malloc 按字节计数，所以要乘以元素的 sizeof；new 和 std::vector 按元素计数。</translation>
    </message>
    <message>
        <source>There is no “%1” to sweep. Use grid or block, give a scalar its place among the arguments with --arg %1=1, or name a macro with --define %1=1.</source>
        <translation>没有可遍历的“%1”。请使用 grid 或 block；若是标量，先用 --arg %1=1 给出它在参数中的位置；若是宏，先用 --define %1=1 指明。</translation>
    </message>
    <message>
        <source>nvcc needs g++ to compile host code. Install g++.</source>
        <translation>nvcc 需要 g++ 才能编译主机代码。请安装 g++。</translation>
    </message>
    <message>
        <source>nvcc takes no g++ newer than %1, and this system&apos;s is %2. Install g++-%1 beside it.</source>
        <translation>nvcc 不支持比 %1 更新的 g++，而本系统的版本是 %2。请另外安装 g++-%1。</translation>
    </message>
    <message>
        <source>%1 Whole programs need that; single kernels and estimates do not.</source>
        <translation>%1 完整程序需要它；单个核函数和估算不需要。</translation>
    </message>
    <message>
        <source>Let each thread use a value for several results while it is in a register, and mend any bank conflicts.</source>
        <translation>让每个线程趁值还在寄存器中时用它算出多个结果；如有存储体冲突，也请消除。</translation>
    </message>
    <message>
        <source>Pad the array&apos;s rows by %1 elements, or let consecutive threads use consecutive words.</source>
        <translation>请给数组的每行多填充 %1 个元素，或让连续的线程使用连续的字。</translation>
    </message>
    <message>
        <source>A warp&apos;s access to %1 takes an extra pass, because several of its threads need different words of one bank.</source>
        <translation>一个线程束访问 %1 时多用了一轮，因为其中多个线程要访问同一存储体中不同的字。</translation>
    </message>
    <message>
        <source>This code has not run yet.</source>
        <translation>这段代码还没有运行过。</translation>
    </message>
</context>
</TS>
