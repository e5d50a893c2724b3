link-error-not-a-link = 这不是 Stepcheck 链接。
link-error-not-a-hand-in = { $is_exercise ->
        [true] 这是练习本身的链接，其中没有答案。
       *[false] 这是实验台或讲稿的链接，其中没有答案。
    }需要的是“提交”下面的提交链接或文件。
link-error-not-an-exercise = 这既不是“布置为练习”生成的链接，也不是 Stepcheck 自带练习的地址。
link-error-truncated = 链接在传递途中被截断或改动了。请重新索取，并完整复制。
link-error-newer = 这个链接使用第 { $version } 版格式，来自更新的 Stepcheck。请刷新页面，或在生成它的网站上打开。
link-error-too-large = 链接的内容超过了 { $megabytes } MB 的上限。
link-error-malformed = 无法读取这个链接或文件的内容：{ $detail }
