polite: 的 请 帮我 麻烦 一下 吧 啊 谢谢
joining: 所有 全部 都 是 那张 那笔 那个
showing: 查 查询 查看 查下 查查 看 看下 看看 显示 给我 调出来 情况 资料 信息 详情 内容
asking: 列出 有 哪些 哪个 哪几 什么 啥 多少 还 现在 目前 在 被 吗 呢 记录 个 台 张 条 笔
listing: 和 跟 或 或者
counting: 几 一共 总共 次
adding: 一共 总共 合计 加起来
who: 谁
when: 哪天 什么时候 几点 几号
how_much: 多少钱 多大 几
mine: 我 我的
ordering: 把 将 给 了
updating: 改成 改为 改到 修改 换成 调成 调到 设为 设置为
