import pytest

import kakiwake_resources


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A random BERT with the tokenizer of Tohoku's Japanese models."""
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("山田 太郎")
    characters = sorted(set((kakiwake_resources.FOLDER / "calibration.txt").read_text("utf-8")))
    characters = [character for character in characters if character.strip()]
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "問題", "##ト", "アパ", "kg"]
    vocabulary = dict.fromkeys(vocabulary + characters + ["##" + c for c in characters])
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    transformers.BertJapaneseTokenizer(
        folder / "vocab.txt", word_tokenizer_type="mecab", mecab_kwargs={"mecab_dic": "unidic_lite"}
    ).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.2,
    )
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    return folder
