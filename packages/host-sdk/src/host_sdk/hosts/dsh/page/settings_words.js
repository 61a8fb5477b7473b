const WORDS = {
  intro: {
    en: 'A change applies to the next call. What you set here wins over your settings files.',
    zh: '更改从下一次调用起生效。此处的设置优先于设置文件。',
  },
  inForce: { en: 'In force: ', zh: '当前生效：' },
  default: { en: 'the default', zh: '默认值' },
  page: { en: 'set here', zh: '在此处设置' },
  file: { en: 'from ', zh: '来自 ' },
  notSet: { en: 'Not set here', zh: '未在此处设置' },
  oneALine: { en: 'Not set here; one a line', zh: '未在此处设置；每行一项' },
  empty: { en: 'none', zh: '无' },
  automatic: { en: 'Automatic', zh: '自动' },
  true: { en: 'On', zh: '开' },
  false: { en: 'Off', zh: '关' },
  saved: { en: '✓ Saved', zh: '✓ 已保存' },
  save: { en: 'Save', zh: '保存' },
  unsaved: { en: 'Not saved yet', zh: '尚未保存' },
  refused: { en: 'Not saved: ', zh: '未保存：' },
  ignored: { en: 'Ignored: ', zh: '已忽略：' },
  overridden: {
    en: "DSH did not take it. The cordis.patch.yml in DSH's home may override this page.",
    zh: 'DSH 没有接受此值。DSH 主目录中的 cordis.patch.yml 可能覆盖了本页的设置。',
  },
  unreachable: {
    en: `The settings can't be shown. Restart DSH, and if that doesn't help, run \`${PLUGIN.name} doctor\`.`,
    zh: `无法显示设置。请重启 DSH；若仍无效，请运行 \`${PLUGIN.name} doctor\`。`,
  },
  uninstall: {
    en: "DSH's Uninstall button needs pnpm. This command removes the plugin without it: ",
    zh: 'DSH 的“卸载”按钮需要 pnpm。下面的命令无需 pnpm 即可移除本插件：',
  },
}
